package paths

import (
	"crypto/sha256"
	"encoding/json"
	"runtime"
	"sync"
	"weak"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

// rulesInUse holds a weak.Pointer to each Rules, by the hash of their text. Teams stamp their UrlPerformances from a
// few templates, and sharing the result saves both the time for building tables and room in the processor's cache.
var rulesInUse sync.Map

// Compile validates and compiles the rules of a spec. An error starts with the path of the invalid field.
func Compile(spec officerv1.UrlPerformanceSpec) (*Rules, error) {
	if err := checkSize(spec); err != nil {
		return nil, RegexError{err}
	}
	spec.TargetRef, spec.TargetSelector, spec.CollectNTop, spec.Enabled = officerv1.TargetReference{}, nil, nil, nil
	text, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(text)
	stored, _ := rulesInUse.Load(key)
	pointer, _ := stored.(weak.Pointer[Rules])
	if r := pointer.Value(); r != nil {
		return r, nil
	}
	r, err := compile(spec, maxTableWork)
	if err != nil {
		return nil, err
	}
	pointer = weak.Make(r)
	rulesInUse.Store(key, pointer)
	runtime.AddCleanup(r, func(key [sha256.Size]byte) { rulesInUse.CompareAndDelete(key, pointer) }, key)
	return r, nil
}

// CompileWithoutTables is Compile for a caller that cannot wait. The rules give the same results, but more slowly.
func CompileWithoutTables(spec officerv1.UrlPerformanceSpec) (*Rules, error) {
	if err := checkSize(spec); err != nil {
		return nil, RegexError{err}
	}
	return compile(spec, 0)
}
