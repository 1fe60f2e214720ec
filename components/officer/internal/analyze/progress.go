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

// progressBar shows on a terminal how many bytes have been written to it. Its zero value shows nothing.
type progressBar struct {
	mu       sync.Mutex
	terminal io.Writer
	// done and total are in bytes. total is 0 if the size of the logs is not known.
	done, total int64
	drawn       time.Time
}

// newProgressBar returns a bar for reading the logs. It shows nothing unless out is a terminal.
func newProgressBar(out io.Writer, logs []string) *progressBar {
	if file, ok := out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return &progressBar{}
	}
	p := &progressBar{terminal: out}
	for _, log := range logs {
		info, err := os.Stat(log)
		if err != nil || !info.Mode().IsRegular() {
			return &progressBar{terminal: out}
		}
		p.total += info.Size()
	}
	return p
}

func (p *progressBar) Write(read []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += int64(len(read))
	if p.terminal == nil || time.Since(p.drawn) < 100*time.Millisecond {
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

// clear erases the bar, and keeps it from being shown again.
func (p *progressBar) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal != nil {
		fmt.Fprintf(p.terminal, "\r\x1b[K")
		p.terminal = nil
	}
}
