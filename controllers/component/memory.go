package component

import (
	"runtime/debug"
	"time"
)

// idleTime is how long the loops have to rest before the process returns its unused memory.
const idleTime = 2 * time.Second

// newMemoryReleaser returns a function to call after each pass. Once no pass has come for idleTime, the process returns
// its unused memory to the system. A pass copies whole CRDs, and Go would keep the memory for that until its next
// collection, which at rest is two minutes away.
func newMemoryReleaser() (afterPass func()) {
	timer := time.AfterFunc(idleTime, debug.FreeOSMemory)
	return func() { timer.Reset(idleTime) }
}
