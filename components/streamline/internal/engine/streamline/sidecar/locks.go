package sidecar

import (
	"hash/crc32"
	"slices"
	"sync"
)

// locks has a lock for each name. Names share a fixed number of them, since clients can bring any number of names.
type locks [1024]sync.RWMutex

// share locks some names against all who call own.
func (l *locks) share(names ...string) (unlock func()) {
	return l.lock(names, (*sync.RWMutex).RLock, (*sync.RWMutex).RUnlock)
}

// own locks some names against everybody else.
func (l *locks) own(names ...string) (unlock func()) {
	return l.lock(names, (*sync.RWMutex).Lock, (*sync.RWMutex).Unlock)
}

// lock takes the locks in one order, so that no two callers wait for each other.
func (l *locks) lock(names []string, take, release func(*sync.RWMutex)) (unlock func()) {
	var numbers []uint32
	for _, name := range names {
		numbers = append(numbers, crc32.ChecksumIEEE([]byte(name))%uint32(len(l)))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	for _, n := range numbers {
		take(&l[n])
	}
	return func() {
		for _, n := range numbers {
			release(&l[n])
		}
	}
}
