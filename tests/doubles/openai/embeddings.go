package openai

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"net/http"
)

const defaultDimensions = 8

type embeddings struct {
	list[embedding]
	Model string `json:"model"`
	Usage usage  `json:"usage"`
}

type embedding struct {
	Object string `json:"object"`
	Index  int    `json:"index"`
	// Vector is a list of numbers, or their bytes in base64.
	Vector json.RawMessage `json:"embedding"`
}

func (c *call) embed() {
	var inputs texts
	if json.Unmarshal(c.asked.Input, &inputs) != nil || len(inputs) == 0 || c.asked.Dimensions < 0 {
		c.fail(http.StatusBadRequest, "invalid_value", "The input has to be one or more texts, and dimensions positive.")
		return
	}
	answer := embeddings{list: list[embedding]{Object: "list"}, Model: c.asked.Model}
	for i, text := range inputs {
		vector := vectorOf(text, cmp.Or(c.asked.Dimensions, defaultDimensions))
		encoded := toJSON(vector)
		if c.asked.EncodingFormat == "base64" {
			encoded = toJSON(littleEndian(vector))
		}
		answer.Data = append(answer.Data, embedding{Object: "embedding", Index: i, Vector: json.RawMessage(encoded)})
		answer.Usage.Prompt += countTokens(text)
	}
	answer.Usage.Total = answer.Usage.Prompt
	c.backend.InputTokens.Add(int64(answer.Usage.Prompt))
	c.send(answer)
}

// vectorOf returns the same numbers for the same text.
func vectorOf(text string, dimensions int) []float32 {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(text))))
	vector := make([]float32, dimensions)
	for i := range vector {
		vector[i] = random.Float32() - 0.5
	}
	return vector
}

func littleEndian(vector []float32) (encoded []byte) {
	for _, number := range vector {
		encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(number))
	}
	return encoded
}
