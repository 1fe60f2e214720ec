//go:build !unix

package launch

func raiseFileLimit() {}
