package meter

import (
	"compress/gzip"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/common/expfmt"

	"kingpost.io/kingpost/components/officer/internal/exposition"
)

const (
	// maxScrapes limits the concurrent scrapes of one page, because each one holds a snapshot in memory.
	maxScrapes = 4
	// scrapeTimeout keeps a client that has stopped reading from using up one of the maxScrapes forever.
	scrapeTimeout = time.Minute
	// scraperHeader is sent by Prometheus and by the agents that are compatible with it, but not by curl or a browser.
	scraperHeader = "X-Prometheus-Scrape-Timeout-Seconds"
)

// Checkpoint ties a scrape to the positions in the logs. It must call copyCounts once, while no line is on its way to
// the Meter. That function returns, by source, how many lines have arrived but are not in the copy. delivered is called
// if the scraper gets the whole page.
type Checkpoint func(copyCounts func() (waiting map[string]uint64)) (delivered func())

// Handler serves the Meter's metrics at /metrics. It does not include the metrics of the Go process. checkpoint may be
// nil.
func (m *Meter) Handler(checkpoint Checkpoint) http.Handler {
	var scrapes scrapeLimit
	var hasScraper atomic.Bool
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		isScraper := r.Header.Get(scraperHeader) != ""
		hasScraper.CompareAndSwap(false, isScraper)
		scrapes.serve(w, "", func() {
			// A look with curl stores nothing, so it must not pass for a scrape once a real scraper is known.
			if checkpoint == nil || r.Method == http.MethodHead || hasScraper.Load() && !isScraper {
				_ = writePage(w, r, m.snapshot()) // It fails only if the client has disconnected or is too slow.
				return
			}
			var s *snapshot
			delivered := checkpoint(func() map[string]uint64 {
				s = m.snapshot()
				return s.waiting()
			})
			if writePage(w, r, s) == nil {
				delivered()
			}
		})
	})
	return mux
}

// TenantPages returns a function that serves the metrics of one namespace's targets.
func (m *Meter) TenantPages() func(w http.ResponseWriter, r *http.Request, namespace string) {
	var scrapes scrapeLimit
	return func(w http.ResponseWriter, r *http.Request, namespace string) {
		scrapes.serve(w, namespace, func() {
			_ = writePage(w, r, m.snapshotOf(namespace)) // It fails only if the client has disconnected or is too slow.
		})
	}
}

// scrapeLimit counts the running scrapes of each page.
type scrapeLimit struct {
	mu      sync.Mutex
	running map[string]int
}

// serve calls write, unless the page is already being written maxScrapes times.
func (l *scrapeLimit) serve(w http.ResponseWriter, page string, write func()) {
	defer l.add(page, -1)
	if l.add(page, 1) > maxScrapes {
		http.Error(w, "too many scrapes at once", http.StatusServiceUnavailable)
		return
	}
	write()
}

func (l *scrapeLimit) add(page string, scrapes int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running == nil {
		l.running = map[string]int{}
	}
	running := l.running[page] + scrapes
	l.running[page] = running
	if running == 0 {
		delete(l.running, page)
	}
	return running
}

// writePage writes a snapshot in the format and the encoding that the client asks for. It returns an error unless the
// whole page has been sent to a client that is still waiting.
func writePage(w http.ResponseWriter, r *http.Request, s *snapshot) error {
	connection := http.NewResponseController(w)
	_ = connection.SetWriteDeadline(time.Now().Add(scrapeTimeout)) // If it fails, so does the first write.
	format := expfmt.NegotiateAccept(r.Header,
		expfmt.NewFormat(expfmt.TypeTextPlain), expfmt.NewFormat(expfmt.TypeProtoDelim))
	write := exposition.WriteText
	if format.FormatType() == expfmt.TypeProtoDelim {
		write = exposition.WriteProtobuf
	}
	w.Header().Set("Content-Type", string(format))
	if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		return errors.Join(write(w, s.families()), r.Context().Err(), connection.Flush())
	}
	w.Header().Set("Content-Encoding", "gzip")
	zipped, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	return errors.Join(write(zipped, s.families()), zipped.Close(), r.Context().Err(), connection.Flush())
}
