package limits

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gomodule/redigo/redis"
)

// Store says how to reach the shared server.
type Store struct {
	// Address is the server's host and port.
	Address string `json:"address"`
	// Username is empty for the server's default user.
	Username string `json:"username,omitempty"`
	// Password is empty for no login.
	Password string `json:"password,omitempty"`
	// TLS is nil for plain connections.
	TLS *tls.Config `json:"-"`
	// Prefix is the router's namespace/name. It keeps apart the routers that share a server.
	Prefix string `json:"prefix"`
}

const (
	maxConnections = 8
	callTimeout    = 500 * time.Millisecond
)

// The states of a store. Requests try a store that is untested, so that a new pod starts from the shared counts.
const (
	storeUntested int32 = iota
	storeUp
	storeDown
	storeClosed
)

var errNotUsable = errors.New("the limit store is not in use")

// storeClient runs the script on the server, and knows whether the server works.
type storeClient struct {
	config Store
	log    *slog.Logger
	script *redis.Script
	pod    string
	// timeout bounds the wait for one answer. Making a connection, with TLS and the login, may take twice as long.
	timeout time.Duration
	// connections has an entry for each connection that is not in use, which is nil until that connection is made.
	// They are used in turn, so the probes keep all of them from going idle.
	connections chan redis.Conn
	sequence    atomic.Int64
	state       atomic.Int32
}

func newStoreClient(config Store, log *slog.Logger) *storeClient {
	s := &storeClient{
		config: config, log: log.With("address", config.Address), script: redis.NewScript(1, scriptSource),
		pod: rand.Text(), timeout: callTimeout, connections: make(chan redis.Conn, maxConnections),
	}
	for range maxConnections {
		s.connections <- nil
	}
	return s
}

// usable reports whether there is a store that requests should wait for.
func (s *storeClient) usable() bool {
	if s == nil {
		return false
	}
	state := s.state.Load()
	return state == storeUntested || state == storeUp
}

// call runs the script for a client. A failure marks the store as down.
func (s *storeClient) call(client string, c call) (answer, error) {
	return s.callIf(func() bool { return s.state.Load() != storeClosed }, client, c)
}

// callIfUsable is like call, but gives up if the store has failed by the time that a connection is free.
func (s *storeClient) callIfUsable(client string, c call) (answer, error) {
	return s.callIf(s.usable, client, c)
}

func (s *storeClient) callIf(wanted func() bool, client string, c call) (got answer, err error) {
	conn := <-s.connections
	defer func() { s.connections <- conn }()
	if !wanted() {
		return answer{}, errNotUsable
	}
	// An old connection may be broken, or lead to a former primary. Only the failure of a new one is an outage.
	if conn != nil {
		if got, err = s.run(conn, client, c); err == nil {
			return got, nil
		}
		discard(conn)
	}
	if conn, err = s.connect(); err == nil {
		got, err = s.run(conn, client, c)
	}
	if err != nil {
		discard(conn)
		conn = nil
		s.markDown(err)
	}
	return got, err
}

func (s *storeClient) connect() (redis.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*s.timeout)
	defer cancel()
	return redis.DialContext(ctx, "tcp", s.config.Address,
		redis.DialUsername(s.config.Username), redis.DialPassword(s.config.Password),
		redis.DialUseTLS(s.config.TLS != nil), redis.DialTLSConfig(s.config.TLS),
		redis.DialTLSHandshakeTimeout(2*s.timeout),
		redis.DialReadTimeout(s.timeout), redis.DialWriteTimeout(s.timeout))
}

func (s *storeClient) run(conn redis.Conn, client string, c call) (answer, error) {
	c.Pod, c.Sequence = s.pod, s.sequence.Add(1)
	argument, err := json.Marshal(c)
	if err != nil {
		return answer{}, err
	}
	numbers, err := redis.Int64s(s.script.Do(conn, "kingpost:limits:"+s.config.Prefix+":"+client, argument))
	if err != nil {
		return answer{}, err
	}
	return parseAnswer(c, numbers)
}

func (s *storeClient) markDown(cause error) {
	if !s.state.CompareAndSwap(storeUntested, storeDown) && !s.state.CompareAndSwap(storeUp, storeDown) {
		return
	}
	message := cause.Error()
	if s.config.Password != "" {
		// A server that does not know the command AUTH quotes its arguments.
		message = strings.ReplaceAll(message, s.config.Password, "(the password)")
	}
	s.log.Error("The limit store is down, so this pod enforces the limits by itself.", "error", message)
}

// markUp marks the store as up, unless its state has changed since it was tested.
func (s *storeClient) markUp(tested int32) {
	if (tested == storeUntested || tested == storeDown) && s.state.CompareAndSwap(tested, storeUp) {
		s.log.Info("The limit store is up, so this pod shares its counts.")
	}
}

// close waits for the calls under way, and closes the connections.
func (s *storeClient) close() {
	if s.state.Swap(storeClosed) == storeClosed {
		return
	}
	for range maxConnections {
		discard(<-s.connections)
	}
	for range maxConnections {
		s.connections <- nil
	}
}

func discard(conn redis.Conn) {
	if conn != nil {
		_ = conn.Close() // The connection is of no more use, whatever the error.
	}
}
