package logs

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"

	"kingpost.io/kingpost/pkg/printable"
)

// maxLineBytes is the length at which a line is broken, so that a log without line ends cannot fill the memory.
const maxLineBytes = 256 << 10

var (
	errWrite = errors.New("cannot print")
	// colour matches the sequences with which programs colour their logs.
	colour = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// printer writes whole lines from any number of goroutines.
type printer struct {
	out, notes io.Writer
	timestamps bool

	mu         sync.Mutex
	noted      map[string]bool
	hasPrinted bool
}

// note prints a remark, unless it has been printed before.
func (p *printer) note(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.noted == nil {
		p.noted = map[string]bool{}
	}
	if !p.noted[text] {
		p.noted[text] = true
		fmt.Fprintln(p.notes, "Note:", printable.OneLine(text))
	}
}

// copy prints a log whose lines start with the kubelet's timestamps. It skips the first lines, up to the time after,
// and returns the time of the newest line.
func (p *printer) copy(source string, log io.Reader, after time.Time) (last time.Time, _ error) {
	lines := bufio.NewReaderSize(log, maxLineBytes)
	last, skips, continues := after, !after.IsZero(), false
	for {
		line, err := lines.ReadSlice('\n')
		isCut := errors.Is(err, bufio.ErrBufferFull)
		switch {
		case errors.Is(err, io.EOF) && len(line) == 0:
			return last, nil
		case err != nil && !isCut && !errors.Is(err, io.EOF):
			return last, err // A line that a lost connection has cut off is left out, so the next stream brings it whole.
		}
		text := strings.TrimSuffix(strings.TrimSuffix(string(line), "\n"), "\r")
		stamp, rest, _ := strings.Cut(text, " ")
		if at, err := time.Parse(time.RFC3339Nano, stamp); err == nil && !continues {
			skips = skips && !at.After(after)
			if at.After(last) {
				last = at
			}
			if !p.timestamps {
				text = rest
			}
		}
		continues = isCut
		if skips {
			continue
		}
		if err := p.line(source, text); err != nil {
			return last, err
		}
	}
}

// line prints a line without its colours. Of the other control characters, only tabs reach the terminal.
func (p *printer) line(source, text string) error {
	columns := strings.Split(colour.ReplaceAllString(text, ""), "\t")
	for i, column := range columns {
		columns[i] = printable.Text(column)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hasPrinted = true
	if _, err := fmt.Fprintf(p.out, "[%s] %s\n", source, strings.Join(columns, "\t")); err != nil {
		return fmt.Errorf("%w: %w", errWrite, err)
	}
	return nil
}
