// Package manifest reads Kubernetes objects from YAML and JSON files. It accepts the encodings, line endings and
// lists that editors and kubectl produce.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	// StandardInput is the file name that means standard input.
	StandardInput = "-"
	// MaxSize is the size in bytes of the largest file that a strict Reader accepts.
	MaxSize = 32 << 20
)

// Document is one object, and where it was found.
type Document struct {
	*unstructured.Unstructured
	// Origin names the file, and the document in it.
	Origin string
}

// Reader reads YAML and JSON.
type Reader struct {
	// In is standard input.
	In io.Reader
	// Strict refuses a file over MaxSize, and a key that is given twice.
	Strict bool
}

// Each calls visit for each object in standard input, in a file, or in the YAML and JSON files below a folder. Every
// error, including one from visit, names the file. Each never quotes a value, since a value may be a Secret's.
func (r Reader) Each(name string, visit func(Document) error) error {
	if name == StandardInput {
		return r.read("standard input", r.In, visit)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name += string(filepath.Separator) // With the separator, WalkDir follows a link to a folder.
	}
	return filepath.WalkDir(name, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fileError(path, err)
		}
		// A file that the user has named is read whatever its name is.
		belowFolder := path != name
		hidden := belowFolder && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir(): // A mounted ConfigMap has a second copy of its files in a hidden folder.
			return fs.SkipDir
		case hidden || entry.IsDir() || belowFolder && !isYAMLOrJSON(path):
			return nil
		}
		return r.readFile(path, visit)
	})
}

func isYAMLOrJSON(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

func (r Reader) readFile(path string, visit func(Document) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fileError(path, err)
	}
	defer file.Close() //nolint:errcheck // The file is only read.
	return r.read(path, file, visit)
}

// fileError puts a file's name before an error. It unwraps a PathError, which would repeat the name.
func fileError(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (r Reader) read(name string, in io.Reader, visit func(Document) error) error {
	if r.Strict {
		in = io.LimitReader(in, MaxSize+1)
	}
	content, err := io.ReadAll(in)
	if r.Strict && len(content) > MaxSize {
		return fmt.Errorf("%s: is over %d MiB; split it", name, MaxSize>>20)
	}
	if err != nil {
		return fileError(name, err)
	}
	if content, err = toUTF8(content); err != nil {
		return fileError(name, err)
	}
	number := 0
	for value, err := range decodeDocuments(content, r.Strict) {
		number++
		origin := fmt.Sprintf("%s, document %d", name, number)
		if err == nil {
			err = visitObjects(value, func(obj *unstructured.Unstructured) error {
				return visit(Document{Unstructured: obj, Origin: origin})
			})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", origin, err)
		}
	}
	return nil
}

// toUTF8 decodes a text according to its byte-order mark, if it has one, and removes the mark.
func toUTF8(content []byte) ([]byte, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	// Files that were concatenated have further byte-order marks, each at the start of a line.
	return bytes.ReplaceAll(content, []byte("\n\uFEFF"), []byte("\n")), err
}

// visitObjects calls visit for an object, or for each object in an array or in a List.
func visitObjects(value any, visit func(*unstructured.Unstructured) error) error {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		for _, item := range value {
			if err := visitObjects(item, visit); err != nil {
				return err
			}
		}
		return nil
	case map[string]any:
		obj := &unstructured.Unstructured{Object: value}
		if items, has := value["items"]; has && (obj.GetKind() == "" || strings.HasSuffix(obj.GetKind(), "List")) {
			return visitObjects(items, visit)
		}
		return visit(obj)
	}
	return errors.New("is not a Kubernetes object")
}
