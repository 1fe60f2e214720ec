//go:build e2e && linux

// These tests run the real broker on a loop device. hack/power-cut runs them.

package sidecar

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/pkg/kafkawire"
)

const cutPartitions = 4

// machine is the broker and its sidecar on a file system of their own.
type machine struct {
	t             *testing.T
	image, folder string
	// configure may change each new sidecar.
	configure func(*Server)
	server    *Server
	address   string
	stop      func()

	// The rest is what clients were told. records has those that a producer or a consumer was told of.
	mu        sync.Mutex
	records   map[position]string
	committed int64
	topics    []string
}

type position struct {
	partition int32
	offset    int64
}

func newMachine(t *testing.T, fileSystem, size string, configure func(*Server)) *machine {
	m := &machine{t: t, image: filepath.Join(t.TempDir(), "disk"), folder: t.TempDir(), configure: configure, records: map[position]string{}, committed: -1}
	m.run("truncate", "--size", size, m.image)
	m.run("mkfs."+fileSystem, "-q", m.image)
	t.Cleanup(func() { _ = exec.Command("umount", "--lazy", m.folder).Run() })
	m.start()
	return m
}

func (m *machine) run(program string, args ...string) {
	output, err := exec.Command(program, args...).CombinedOutput()
	require.NoError(m.t, err, "%s: %s", program, output)
}

func (m *machine) start() {
	m.run("mount", "-o", "loop", m.image, m.folder)
	broker, kill := startBroker(m.t, m.folder)
	data := openVolume(m.t, m.folder)
	m.server = newServer(m.t, access.Policy{}, data, broker)
	m.configure(m.server)
	address, stop := listen(m.t, m.server)
	m.address, m.stop = address, func() {
		kill()
		stop()
		require.NoError(m.t, data.Close())
		m.run("umount", m.folder)
	}
}

func (m *machine) create(conn net.Conn, name string, settings map[string]string) error {
	response, err := kafkawire.RoundTrip[*kmsg.CreateTopicsResponse](conn, createRequest(name, cutPartitions, settings))
	if err != nil {
		return err
	}
	return kerr.ErrorForCode(response.Topics[0].ErrorCode)
}

// recordSeen keeps a record that a client was told of. An offset that is given twice has lost its first record.
func (m *machine) recordSeen(at position, value string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, known := m.records[at]; !known {
		m.records[at] = value
	}
	assert.Equal(m.t, m.records[at], value, "two records at %v", at)
}

func (m *machine) count() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.records)
}

func (m *machine) produce(conn net.Conn, padding int) error {
	partition, values := rand.Int32N(cutPartitions), make([][]byte, 1+rand.IntN(5))
	for i := range values {
		values[i] = fmt.Append(nil, rand.Uint64(), strings.Repeat("x", rand.IntN(padding)))
	}
	first, err := produce(conn, partition, values...)
	for i := 0; err == nil && i < len(values); i++ {
		m.recordSeen(position{partition, first + int64(i)}, string(values[i]))
	}
	return err
}

// consume reads one answer's records, and moves next past them.
func (m *machine) consume(conn net.Conn, next *position, each func(position, string)) error {
	response, err := kafkawire.RoundTrip[*kmsg.FetchResponse](conn, fetchRequest(next.partition, next.offset))
	if err != nil {
		return err
	}
	options := kgo.ProcessFetchPartitionOpts{Offset: next.offset}
	fetched, offset := kgo.ProcessFetchPartition(options, &response.Topics[0].Partitions[0], kgo.DefaultDecompressor(), nil)
	for _, record := range fetched.Records {
		each(position{next.partition, record.Offset}, string(record.Value))
	}
	next.offset = offset
	return fetched.Err
}

// cutDuringWork cuts the power while clients produce, consume, commit and create topics, and starts the machine again.
func (m *machine) cutDuringWork() {
	var clients sync.WaitGroup
	repeat := func(pause time.Duration, do func(net.Conn) error) {
		conn := dial(m.t, m.address)
		clients.Go(func() {
			for do(conn) == nil {
				time.Sleep(pause)
			}
		})
	}
	goal, next := m.count()+500+rand.IntN(2000), position{}
	for range 8 {
		repeat(0, func(conn net.Conn) error { return m.produce(conn, 2000) })
	}
	repeat(0, func(conn net.Conn) error { return m.consume(conn, &next, m.recordSeen) })
	repeat(0, func(conn net.Conn) error {
		response, err := kafkawire.RoundTrip[*kmsg.OffsetCommitResponse](conn, commitRequest("readers", m.committed+1))
		if err != nil || response.Topics[0].Partitions[0].ErrorCode != 0 {
			return errors.New("the commit failed")
		}
		m.committed++
		return nil
	})
	repeat(50*time.Millisecond, func(conn net.Conn) error {
		_ = m.create(conn, topic, nil) // Many applications do that as they start.
		name := fmt.Sprint("topic-", rand.Uint64())
		err := m.create(conn, name, nil)
		if err == nil {
			m.topics = append(m.topics, name)
		}
		return err
	})
	require.Eventually(m.t, func() bool { return m.count() >= goal }, time.Minute, time.Millisecond)
	m.run("xfs_io", "-x", "-c", "shutdown", m.folder)
	time.Sleep(100 * time.Millisecond) // Whatever is acknowledged now counts too.
	m.stop()
	clients.Wait()
	m.start()
}

// lostRecords counts those that clients were told of, and that a consumer does not get.
func (m *machine) lostRecords() int {
	conn, missing := dial(m.t, m.address), maps.Clone(m.records)
	for partition := range int32(cutPartitions) {
		for next, before := (position{partition, 0}), int64(-1); next.offset > before; {
			before = next.offset
			require.NoError(m.t, m.consume(conn, &next, func(at position, value string) {
				if missing[at] == value {
					delete(missing, at)
				}
			}))
		}
	}
	return len(missing)
}

func TestAPowerCutLosesNothingThatAClientWasToldOf(t *testing.T) {
	for _, fileSystem := range []string{"ext4", "xfs"} {
		for _, segmentBytes := range []string{"104857600", "20000"} {
			t.Run(fileSystem+" with segments of "+segmentBytes, func(t *testing.T) {
				m := newMachine(t, fileSystem, "1G", func(*Server) {})
				require.NoError(t, m.create(dial(t, m.address), topic, map[string]string{"segment.bytes": segmentBytes}))
				for cut := 1; cut <= 5; cut++ {
					m.cutDuringWork()
					require.Zero(t, m.lostRecords(), "cut %d", cut)
					conn := dial(t, m.address)
					offsets, err := kafkawire.RoundTrip[*kmsg.OffsetFetchResponse](conn, offsetFetchRequest("readers"))
					require.NoError(t, err)
					require.GreaterOrEqual(t, offsets.Topics[0].Partitions[0].Offset, m.committed)
					metadata, err := kafkawire.RoundTrip[*kmsg.MetadataResponse](conn, &kmsg.MetadataRequest{Version: 4})
					require.NoError(t, err)
					partitions := map[string]int{}
					for _, found := range metadata.Topics {
						partitions[*found.Topic] = len(found.Partitions)
					}
					for _, name := range m.topics {
						require.Equal(t, cutPartitions, partitions[name], name)
					}
				}
				history, err := m.server.disk.ReadHistory()
				require.NoError(t, err)
				t.Logf("kept %d records, %d commits and %d topics; reported %v", m.count(), m.committed+1, len(m.topics), history.Losses)
				m.stop()
			})
		}
	}
}

func TestAPowerCutLosesRecordsWithoutTheSync(t *testing.T) {
	m := newMachine(t, "xfs", "1G", func(s *Server) { s.disk.SyncFile = noSync })
	require.NoError(t, m.create(dial(t, m.address), topic, nil))
	m.run("sync", "--file-system", m.folder)
	m.cutDuringWork()
	lost := 0
	conn := dial(t, m.address)
	for partition := range int32(cutPartitions) {
		end, err := produce(conn, partition, []byte("next"))
		require.NoError(t, err)
		for at := range m.records {
			if at.partition == partition && at.offset >= end {
				lost++
			}
		}
	}
	t.Logf("lost %d of %d acknowledged records", lost, m.count())
	assert.Positive(t, lost, "otherwise the other tests show nothing")
	m.stop()
}

func TestAFullDiskLosesNothingThatAClientWasToldOf(t *testing.T) {
	for name, configure := range map[string]func(*Server){
		"records fill it":            func(*Server) {},
		"it fills without a warning": func(s *Server) { s.disk.freeBytes = func() (int64, error) { return 0, errors.ErrUnsupported } },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, "ext4", "64M", configure)
			other := filepath.Join(m.folder, "other")
			require.NoError(t, os.WriteFile(other, make([]byte, 20<<20), 0o600))
			conn := dial(t, m.address)
			err := m.create(conn, topic, nil)
			for err == nil {
				err = m.produce(conn, 100_000)
			}
			require.ErrorIs(t, err, kerr.KafkaStorageError)
			require.NoError(t, os.Remove(other))
			for range 20 { // They may be refused, but not lost.
				_ = m.produce(conn, 100)
			}
			m.stop()
			m.start()
			require.NoError(t, m.produce(dial(t, m.address), 100))
			assert.Zero(t, m.lostRecords())
			m.stop()
		})
	}
}
