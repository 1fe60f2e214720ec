// Package otlp receives the access logs that Traefik pushes with OpenTelemetry's protocol, as protocol buffers over
// HTTP.
package otlp

import (
	"bytes"
	"compress/gzip"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/resume"
)

const (
	// MaxBatch is the size in bytes of the largest batch, before and after it is decompressed. Traefik's batches have
	// 512 lines, which take about 1 MiB.
	MaxBatch = 32 << 20
	// maxBatches limits the batches that are held in memory at once. Further ones wait.
	maxBatches = 3
	// readTimeout is the time in which a batch has to arrive. Traefik gives up after the same time.
	readTimeout = 10 * time.Second

	protobufType = "application/x-protobuf"
)

// NoRequests is the problem of a source in which no request has been seen lately.
const NoRequests = "no request line has come in the last hour, or since the officer began to read; " +
	"unless Traefik is idle, its access log is off, " +
	"or its accessLog.otlp lacks the officer's address, certificate or token"

// These are the reasons for which a batch is refused.
const (
	unauthorized = "unauthorized"
	tooLarge     = "too_large"
	malformed    = "malformed"
)

// Options configure a Receiver.
type Options struct {
	// Sources are the names of the sources.
	Sources []string
	// Token returns the token of a source, or "" if it has none yet.
	Token  func(source string) string
	Ledger *resume.Ledger
	// AddRefused counts refused batches.
	AddRefused func(meter.Refusal, uint64)
}

// Receiver is the handler for POST /v1/logs.
type Receiver struct {
	options Options
	sources map[string]*source
	// buffers holds one buffer for each of maxBatches.
	buffers chan *bytes.Buffer
}

// NewReceiver returns a Receiver, which must not serve before Start is called.
func NewReceiver(options Options) *Receiver {
	r := &Receiver{options: options, sources: map[string]*source{}, buffers: make(chan *bytes.Buffer, maxBatches)}
	for range maxBatches {
		r.buffers <- &bytes.Buffer{}
	}
	for _, name := range options.Sources {
		r.sources[name] = &source{name: name, ledger: options.Ledger, senders: map[string]*sender{}}
		options.AddRefused(meter.Refusal{Reason: unauthorized}, 0)
		options.AddRefused(meter.Refusal{Source: name, Reason: tooLarge}, 0)
		options.AddRefused(meter.Refusal{Source: name, Reason: malformed}, 0)
	}
	return r
}

// Start takes over the streams that the Ledger has inherited. isComplete says whether those are all that a predecessor
// knew, so that any other Traefik has not been counted before.
func (r *Receiver) Start(isComplete bool) {
	for _, s := range r.sources {
		s.resume()
		if isComplete {
			s.doubt()
		}
	}
}

func (r *Receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	from := r.authenticate(request)
	if from == nil {
		r.options.AddRefused(meter.Refusal{Reason: unauthorized}, 1)
		w.Header().Set("WWW-Authenticate", "Bearer")
		w.Header().Set("Connection", "close") // The body is not read.
		http.Error(w, "the header Authorization does not have the token of an otlp source", http.StatusUnauthorized)
		return
	}
	var batch *bytes.Buffer
	select {
	case batch = <-r.buffers:
		defer r.release(batch)
	case <-request.Context().Done():
		from.doubt()
		return
	}
	err := readBatch(w, request, batch)
	if err == nil {
		err = check(batch.Bytes())
	}
	if err != nil {
		r.refuse(w, from, err)
		return
	}
	from.take(batch.Bytes(), request.RemoteAddr)
	w.Header().Set("Content-Type", protobufType) // The empty message says that every line was accepted.
}

// authenticate returns the source whose token a request has, or nil.
func (r *Receiver) authenticate(request *http.Request) *source {
	given, ok := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer ")
	for name, s := range r.sources {
		token := r.options.Token(name)
		if ok && token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 {
			return s
		}
	}
	return nil
}

// release makes a buffer available again. It lets go of the memory that an unusually large batch has taken.
func (r *Receiver) release(buffer *bytes.Buffer) {
	buffer.Reset()
	if buffer.Cap() > MaxBatch/8 {
		buffer = &bytes.Buffer{}
	}
	r.buffers <- buffer
}

func (r *Receiver) refuse(w http.ResponseWriter, from *source, err error) {
	reason, status := malformed, http.StatusBadRequest
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		reason, status = tooLarge, http.StatusRequestEntityTooLarge
		err = fmt.Errorf("it has over %d MiB", MaxBatch>>20)
	}
	from.doubt()
	r.options.AddRefused(meter.Refusal{Source: from.name, Reason: reason}, 1)
	http.Error(w, "the batch is refused: "+err.Error(), status)
}

// readBatch reads the body of a request into batch, and decompresses it.
func readBatch(w http.ResponseWriter, request *http.Request, batch *bytes.Buffer) (err error) {
	if contentType := request.Header.Get("Content-Type"); contentType != protobufType {
		return fmt.Errorf("its Content-Type is %q, not %s", contentType, protobufType)
	}
	if request.ContentLength > MaxBatch {
		return &http.MaxBytesError{Limit: MaxBatch}
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTimeout)) // If it fails, so does the read.
	body := http.MaxBytesReader(w, request.Body, MaxBatch)
	switch encoding := request.Header.Get("Content-Encoding"); encoding {
	case "", "identity":
	case "gzip":
		if body, err = gzip.NewReader(body); err != nil {
			return err
		}
	default:
		return fmt.Errorf("its Content-Encoding is %q, not gzip", encoding)
	}
	_, err = batch.ReadFrom(http.MaxBytesReader(w, body, MaxBatch))
	return err
}
