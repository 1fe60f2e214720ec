package answercache

import (
	"bytes"
	"compress/flate"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"sync"
)

// Packed is a compressed Answer. The events of a stream are nearly alike, so they shrink to a small part.
type Packed []byte

// compressor is shared, since each one takes a megabyte.
var compressor struct {
	sync.Mutex
	writer *flate.Writer
}

// Pack compresses an answer.
func Pack(answer Answer) (Packed, error) {
	compressor.Lock()
	defer compressor.Unlock()
	if compressor.writer == nil {
		compressor.writer, _ = flate.NewWriter(nil, flate.BestSpeed) // Only a wrong level is an error.
	}
	var packed bytes.Buffer
	compressor.writer.Reset(&packed)
	err := errors.Join(gob.NewEncoder(compressor.writer).Encode(answer), compressor.writer.Close())
	return bytes.Clone(packed.Bytes()), err
}

func (p Packed) unpack() (Answer, bool) {
	var answer Answer
	err := gob.NewDecoder(flate.NewReader(bytes.NewReader(p))).Decode(&answer)
	return answer, err == nil
}

func (k Key) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k.similar[:]) // Only a key of the wrong size is an error.
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

// Encrypt returns the text to store in the router's cache, for the decision that the question matched.
func (k Key) Encrypt(packed Packed, decision string) string {
	return base64.StdEncoding.EncodeToString(k.cipher().Seal(nil, nil, packed, []byte(decision)))
}

// Decrypt returns the answer in a text from the router's cache, if it was stored in the same context and for the same
// decision.
func (k Key) Decrypt(text, decision string) (Answer, bool) {
	encrypted, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return Answer{}, false
	}
	packed, err := k.cipher().Open(nil, nil, encrypted, []byte(decision))
	if err != nil {
		return Answer{}, false
	}
	return Packed(packed).unpack()
}
