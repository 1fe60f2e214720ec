package sidecar

import (
	"hash/crc32"
	"slices"
	"sync"
)

// nameLocks provides a read-write lock for any name. A client can invent any number of names, so the names share a
// fixed number of locks.
type nameLocks [1024]sync.RWMutex

// lockShared locks the names against callers of lockExclusive.
func (l *nameLocks) lockShared(names ...string) (unlock func()) {
	return l.lock(names, (*sync.RWMutex).RLock, (*sync.RWMutex).RUnlock)
}

// lockExclusive locks the names against all other callers.
func (l *nameLocks) lockExclusive(names ...string) (unlock func()) {
	return l.lock(names, (*sync.RWMutex).Lock, (*sync.RWMutex).Unlock)
}

// lock always takes the locks in the same order, so that two callers cannot deadlock.
func (l *nameLocks) lock(names []string, acquire, release func(*sync.RWMutex)) (unlock func()) {
	var indexes []uint32
	for _, name := range names {
		indexes = append(indexes, crc32.ChecksumIEEE([]byte(name))%uint32(len(l)))
	}
	slices.Sort(indexes)
	indexes = slices.Compact(indexes)
	for _, i := range indexes {
		acquire(&l[i])
	}
	return func() {
		for _, i := range indexes {
			release(&l[i])
		}
	}
}
