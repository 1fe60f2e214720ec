//go:build !unix

package launcher

func raiseFileLimit() {}
