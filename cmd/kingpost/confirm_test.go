package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyYesConfirms(t *testing.T) {
	for answer, want := range map[string]bool{
		"y\n": true, "Yes\r\n": true, "\n": false, "n\n": false, "yesterday\n": false, "": false, "y": false,
	} {
		assert.Equal(t, want, confirm(strings.NewReader(answer), io.Discard, "Go on?"), "%q", answer)
	}
}
