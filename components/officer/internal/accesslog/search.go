package accesslog

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// The functions in this file search eight bytes at a time, held in one uint64. The strings in a log line are too short
// to repay the cost of calling bytes.IndexByte.

const (
	// Multiplying a byte by lowBits repeats it in all eight positions.
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// specialBytes sets the high bit of the first byte in word that is a quote, a backslash or a control character. The
// bits of later bytes are meaningless. It returns 0 if there is no such byte.
func specialBytes(word uint64) uint64 {
	// Flipping bit 1 moves the quote to 0x20, just above the control characters, so one subtraction finds both.
	low, backslash := word^(lowBits*0x02), word^(lowBits*'\\')
	return ((low - lowBits*0x21) | (backslash - lowBits)) &^ word & highBits
}

// nonDigitBytes is like specialBytes, for the first byte that is not a digit.
func nonDigitBytes(word uint64) uint64 {
	word ^= lowBits * '0'
	return ((word + lowBits*(0x80-10)) | word) & highBits
}

// nextSpecialByte returns the offset of the first quote, backslash or control character from i on. If there is none
// before last, the result is at least last. The line must have 8 bytes after last.
//
// This function and nextNonDigit run for every member of every line, and must stay small enough to be inlined.
func nextSpecialByte(line []byte, i, last int) int {
	for ; i < last; i += 8 {
		if found := specialBytes(binary.LittleEndian.Uint64(line[i : i+8])); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	return last
}

// nextNonDigit is like nextSpecialByte, for the first byte that is not a digit.
func nextNonDigit(line []byte, i, last int) int {
	for ; i < last; i += 8 {
		if found := nonDigitBytes(binary.LittleEndian.Uint64(line[i : i+8])); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	return last
}

// stringEnd returns the offset of the first quote, backslash or control character from i on, or len(line). Unlike
// nextSpecialByte, it can search up to the end of the line.
func stringEnd(line []byte, i int) int {
	for ; i+8 <= len(line); i += 8 {
		if found := specialBytes(binary.LittleEndian.Uint64(line[i:])); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	for i < len(line) && line[i] != '"' && line[i] != '\\' && line[i] >= ' ' {
		i++
	}
	return i
}

// lastQuote returns the offset of the last quote in line, or -1.
func lastQuote(line []byte) int {
	end := len(line)
	for ; end >= 8; end -= 8 {
		word := binary.BigEndian.Uint64(line[end-8:]) ^ (lowBits * '"')
		if found := (word - lowBits) &^ word & highBits; found != 0 {
			return end - 1 - bits.TrailingZeros64(found)>>3
		}
	}
	return bytes.LastIndexByte(line[:end], '"')
}
