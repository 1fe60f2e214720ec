package analyze

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// progress draws a bar for the bytes that are written to it, on a terminal. Its zero value draws nothing.
type progress struct {
	mu       sync.Mutex
	terminal io.Writer
	// total is 0 if it is not known.
	done, total int64
	drawn       time.Time
}

func newProgress(out io.Writer, logs []string) *progress {
	if file, ok := out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return &progress{}
	}
	p := &progress{terminal: out}
	for _, log := range logs {
		info, err := os.Stat(log)
		if err != nil || !info.Mode().IsRegular() {
			return &progress{terminal: out}
		}
		p.total += info.Size()
	}
	return p
}

func (p *progress) Write(read []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done += int64(len(read)); p.terminal == nil || time.Since(p.drawn) < 100*time.Millisecond {
		return len(read), nil
	}
	const width = 30
	bar := ""
	if p.total > 0 {
		share := min(1, float64(p.done)/float64(p.total))
		bar = fmt.Sprintf("[%-*s] %3.0f%% ", width, strings.Repeat("=", int(share*width)), 100*share)
	}
	fmt.Fprintf(p.terminal, "\r%s%.1f MB", bar, float64(p.done)/1e6)
	p.drawn = time.Now()
	return len(read), nil
}

// clear removes the bar for good.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal != nil {
		fmt.Fprintf(p.terminal, "\r\x1b[K")
		p.terminal = nil
	}
}
