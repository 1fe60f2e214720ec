package meter

import (
	"compress/gzip"
	"errors"
	"net/http"
	"strings"
	"time"
)

const (
	// maxScrapes limits the concurrent scrapes, because each one holds a snapshot in memory.
	maxScrapes = 4
	// scrapeTimeout keeps a client that has stopped reading from using up one of the maxScrapes forever.
	scrapeTimeout = time.Minute
)

// Handler serves the Meter's metrics at /metrics. It does not include the metrics of the Go process.
func (m *Meter) Handler() http.Handler {
	scrapes := make(chan struct{}, maxScrapes)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		select {
		case scrapes <- struct{}{}:
			defer func() { <-scrapes }()
			// These calls fail only if the client has disconnected or is too slow.
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(scrapeTimeout))
			_ = m.writeResponse(w, r)
		default:
			http.Error(w, "too many scrapes at once", http.StatusServiceUnavailable)
		}
	})
	return mux
}

func (m *Meter) writeResponse(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		return m.WriteMetrics(w)
	}
	w.Header().Set("Content-Encoding", "gzip")
	zipped, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	return errors.Join(m.WriteMetrics(zipped), zipped.Close())
}
