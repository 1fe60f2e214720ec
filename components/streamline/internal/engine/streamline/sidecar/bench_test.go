package sidecar

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"path"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

const (
	benchPartitions = 4
	benchTurns      = 5
	benchTurn       = 500 * time.Millisecond
)

// BenchmarkSync gives the rate of acknowledged records with and without the sync. hack/bench runs it.
func BenchmarkSync(b *testing.B) {
	if os.Getenv(binaryVariable) == "" {
		b.Logf("%s is not set, so the broker is a stand-in that only appends to its segments", binaryVariable)
	}
	for _, load := range []struct{ producers, batch int }{{1, 1}, {16, 1}, {64, 1}, {1, 100}, {16, 100}} {
		b.Run(fmt.Sprintf("producers=%d/batch=%d", load.producers, load.batch), func(b *testing.B) {
			var synced, unsynced []float64
			var requests, syncs atomic.Int64
			for b.Loop() {
				for range benchTurns {
					unsynced = append(unsynced, rate(b, load.producers, load.batch, noSync, new(atomic.Int64)))
					synced = append(synced, rate(b, load.producers, load.batch, func(file *os.File) error {
						syncs.Add(1)
						return file.Sync()
					}, &requests))
				}
			}
			median := func(rates []float64) float64 { slices.Sort(rates); return rates[len(rates)/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(synced), "synced-records/s")
			b.ReportMetric(median(unsynced), "unsynced-records/s")
			b.ReportMetric(median(synced)/median(unsynced), "synced/unsynced")
			b.ReportMetric(float64(requests.Load())/float64(syncs.Load()), "requests/sync")
		})
	}
}

// rate returns the records of 1 KiB that a new broker acknowledges in a second. Each producer waits for each answer.
func rate(b *testing.B, producers, batch int, syncFile func(*os.File) error, requests *atomic.Int64) float64 {
	// The system's folder for temporary files may be in memory.
	folder, err := os.MkdirTemp(cmp.Or(os.Getenv("BENCH_FOLDER"), "."), "sync-")
	require.NoError(b, err)
	defer func() { require.NoError(b, os.RemoveAll(folder)) }() // That also drops what is unsynced.
	start := startAppender
	if os.Getenv(binaryVariable) != "" {
		start = startBroker
	}
	broker, kill := start(b, folder)
	defer kill()
	data := openVolume(b, folder)
	data.SyncFile = syncFile
	address, stop := listen(b, newServer(b, access.Policy{}, data, broker))
	defer stop()
	_, err = kafkawire.RoundTrip[kmsg.Response](dial(b, address), createRequest(topic, benchPartitions, nil))
	require.NoError(b, err)

	var running sync.WaitGroup
	before, began := requests.Load(), time.Now()
	for i := range producers {
		conn, request := dial(b, address), produceRequest(int32(i%benchPartitions), slices.Repeat([][]byte{make([]byte, 1024)}, batch)...)
		running.Go(func() {
			for time.Since(began) < benchTurn {
				answer, err := kafkawire.RoundTrip[*kmsg.ProduceResponse](conn, request)
				if !assert.NoError(b, err) || !assert.NoError(b, kerr.ErrorForCode(answer.Topics[0].Partitions[0].ErrorCode)) {
					return
				}
				requests.Add(1)
			}
		})
	}
	running.Wait()
	return float64(requests.Load()-before) * float64(batch) / time.Since(began).Seconds()
}

// startAppender runs a broker that appends each batch to its partition's segment, and answers all else with nothing.
func startAppender(t testing.TB, folder string) (address string, kill func()) {
	var segments [benchPartitions]*os.File
	for i := range segments {
		partition := path.Join(folder, volume.PartitionFolder(topic, int32(i)))
		require.NoError(t, os.MkdirAll(partition, 0o700))
		file, err := os.Create(path.Join(partition, "0"+volume.SegmentSuffix))
		require.NoError(t, err)
		segments[i] = file
	}
	answer := func(conn net.Conn) error {
		message, err := kafkawire.Read(conn, maxBrokerRequestBytes)
		if err != nil {
			return err
		}
		request, _ := kafkawire.ParseRequest(message) // Decode fails too.
		body, err := request.Decode()
		if err != nil {
			return err
		}
		response := body.ResponseKind()
		if r, ok := body.(*kmsg.ProduceRequest); ok {
			p := r.Topics[0].Partitions[0]
			if _, err := segments[p.Partition].Write(p.Records); err != nil {
				return err
			}
			results := []kmsg.ProduceResponseTopicPartition{{Partition: p.Partition}}
			response = &kmsg.ProduceResponse{Version: r.Version, Topics: []kmsg.ProduceResponseTopic{{Topic: topic, Partitions: results}}}
		}
		return kafkawire.Write(conn, kafkawire.EncodeResponse(request.CorrelationID, response))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				for err := answer(conn); err == nil; {
					err = answer(conn)
				}
				_ = conn.Close()
			}()
		}
	}()
	return listener.Addr().String(), func() {
		_ = listener.Close()
		for _, file := range segments {
			_ = file.Close()
		}
	}
}
