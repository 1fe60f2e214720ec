package accesslog

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// These look at eight bytes at a time. The strings of a log line are too short to pay for a call of bytes.IndexByte.

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// special has a high bit in the first byte of word that is a quote, a backslash or a control character. Bits after
// that one mean nothing.
func special(word uint64) uint64 {
	// Flipping this bit puts the quote just above the control characters.
	low, backslash := word^(ones*0x02), word^(ones*'\\')
	return ((low - ones*0x21) | (backslash - ones)) &^ word & highs
}

// notDigit is the same for the first byte that is no digit.
func notDigit(word uint64) uint64 {
	word ^= ones * '0'
	return ((word + ones*(0x80-10)) | word) & highs
}

// stringEnd returns the offset, from i on, of the first quote, backslash or control character, or the line's length.
func stringEnd(line []byte, i int) int {
	for ; i+8 <= len(line); i += 8 {
		if found := special(binary.LittleEndian.Uint64(line[i:])); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(line) && line[i] != '"' && line[i] != '\\' && line[i] >= ' ' {
		i++
	}
	return i
}

func lastQuote(line []byte) int {
	end := len(line)
	for ; end >= 8; end -= 8 {
		word := binary.BigEndian.Uint64(line[end-8:]) ^ (ones * '"')
		if found := (word - ones) &^ word & highs; found != 0 {
			return end - 1 - bits.TrailingZeros64(found)>>3
		}
	}
	return bytes.LastIndexByte(line[:end], '"')
}
