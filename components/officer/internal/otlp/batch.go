package otlp

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
)

// These are the numbers of the fields on the way from an ExportLogsServiceRequest to a record's text. Traefik puts the
// whole formatted line there, so the attributes, which are most of a batch, need no decoding.
const (
	resourceLogsField = 1 // In ExportLogsServiceRequest.
	resourceField     = 1 // In ResourceLogs.
	scopeLogsField    = 2 // In ResourceLogs.
	logRecordsField   = 2 // In ScopeLogs.
	bodyField         = 5 // In LogRecord.
	stringValueField  = 1 // In AnyValue.
)

var errNoText = errors.New("a record has no text as its body, which Traefik sends from version 3.5.1 on")

// eachField calls take with the content of each field of a message that has the given number, and is a string or a
// message. It returns the first error.
func eachField(message []byte, wanted protowire.Number, take func([]byte) error) error {
	for len(message) > 0 {
		number, kind, tagLength := protowire.ConsumeTag(message)
		if tagLength < 0 {
			return protowire.ParseError(tagLength)
		}
		length := protowire.ConsumeFieldValue(number, kind, message[tagLength:])
		if length < 0 {
			return protowire.ParseError(length)
		}
		if number == wanted && kind == protowire.BytesType {
			content, _ := protowire.ConsumeBytes(message[tagLength:])
			if err := take(content); err != nil {
				return err
			}
		}
		message = message[tagLength+length:]
	}
	return nil
}

// eachSender calls take with each ResourceLogs of a batch, and with a name for the process that it comes from.
func eachSender(batch []byte, take func(sender string, resourceLogs []byte) error) error {
	return eachField(batch, resourceLogsField, func(resourceLogs []byte) error {
		// The resource has the host's name and the process's ID.
		digest := sha256.New()
		err := eachField(resourceLogs, resourceField, func(resource []byte) error {
			_, err := digest.Write(resource)
			return err
		})
		if err != nil {
			return err
		}
		return take(hex.EncodeToString(digest.Sum(nil)[:8]), resourceLogs)
	})
}

// eachLine calls take with the text of each record in a ResourceLogs.
func eachLine(resourceLogs []byte, take func(line []byte)) error {
	return eachField(resourceLogs, scopeLogsField, func(scopeLogs []byte) error {
		return eachField(scopeLogs, logRecordsField, func(record []byte) error {
			var line []byte
			err := eachField(record, bodyField, func(body []byte) error {
				return eachField(body, stringValueField, func(text []byte) error {
					line = text
					return nil
				})
			})
			if err == nil && len(line) == 0 {
				err = errNoText
			}
			if err == nil {
				take(line)
			}
			return err
		})
	})
}

// check returns an error unless the whole batch can be read.
func check(batch []byte) error {
	senders := 0
	return eachSender(batch, func(_ string, resourceLogs []byte) error {
		if senders++; senders > maxSenders {
			return fmt.Errorf("it has over %d resources", maxSenders)
		}
		return eachLine(resourceLogs, func([]byte) {})
	})
}
