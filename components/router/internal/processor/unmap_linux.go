package processor

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapUnusedCode lets go of the pages of the binary that its start has touched, which are about 40 MiB. Most of them
// belong to the controllers and their libraries, which the processor never runs. The kernel maps a page again from the
// file if it is needed after all.
func unmapUnusedCode() {
	executable, _ := os.Executable()
	mappings, _ := os.ReadFile("/proc/self/smaps") // Without either, the pages just stay.
	var start, end uintptr
	isReadOnlyPart := false
	for line := range strings.Lines(string(mappings)) {
		switch words := strings.Fields(line); {
		case len(words) < 2:
		case !strings.HasSuffix(words[0], ":"): // This line starts a mapping, and the lines that follow describe it.
			_, err := fmt.Sscanf(words[0], "%x-%x", &start, &end)
			isReadOnlyPart = err == nil && !strings.Contains(words[1], "w") && words[len(words)-1] == executable
		case isReadOnlyPart && words[0] == "Anonymous:" && words[1] == "0": // No loader has written to any of its pages.
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
		}
	}
}
