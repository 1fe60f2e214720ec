// Package manifest reads Kubernetes objects from files as people save them.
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
	// StandardInput stands for it in place of a file's name.
	StandardInput = "-"
	// MaxSize is the most that a strict Reader takes from one file.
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

// Each reads standard input, a file, or the YAML and JSON files below a folder. Its errors, and those of take, name the
// file. They never quote a value, which may be a Secret's.
func (r Reader) Each(name string, take func(Document) error) error {
	if name == StandardInput {
		return r.read("standard input", r.In, take)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name += string(filepath.Separator) // Follow it if it is a link.
	}
	return filepath.WalkDir(name, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != name && entry.Name()[0] == '.'; {
		case err != nil:
			return unreadable(path, err)
		case hidden && entry.IsDir(): // A mounted ConfigMap has a second copy of its files in one.
			return fs.SkipDir
		case hidden || entry.IsDir() || path != name && !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))):
			return nil
		}
		file, err := os.Open(path)
		if err != nil {
			return unreadable(path, err)
		}
		defer file.Close() //nolint:errcheck // It was only read.
		return r.read(path, file, take)
	})
}

func unreadable(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (r Reader) read(name string, in io.Reader, take func(Document) error) error {
	if r.Strict {
		in = io.LimitReader(in, MaxSize+1)
	}
	content, err := io.ReadAll(in)
	if r.Strict && len(content) > MaxSize {
		return fmt.Errorf("%s: is over %d MiB; split it", name, MaxSize>>20)
	} else if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return unreadable(name, err)
	}
	number := 0
	// Files that were joined keep their byte-order marks.
	for value, err := range values(bytes.ReplaceAll(content, []byte("\n\uFEFF"), []byte("\n")), r.Strict) {
		number++
		origin := fmt.Sprintf("%s, document %d", name, number)
		if err == nil {
			err = unpack(value, func(obj *unstructured.Unstructured) error { return take(Document{obj, origin}) })
		}
		if err != nil {
			return fmt.Errorf("%s: %w", origin, err)
		}
	}
	return nil
}

// unpack takes an object, or each of a list's.
func unpack(value any, take func(*unstructured.Unstructured) error) error {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		for _, item := range value {
			if err := unpack(item, take); err != nil {
				return err
			}
		}
		return nil
	case map[string]any:
		obj := &unstructured.Unstructured{Object: value}
		if items, has := value["items"]; has && (obj.GetKind() == "" || strings.HasSuffix(obj.GetKind(), "List")) {
			return unpack(items, take)
		}
		return take(obj)
	}
	return errors.New("is not a Kubernetes object")
}
