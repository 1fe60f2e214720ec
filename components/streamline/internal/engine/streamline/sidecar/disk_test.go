package sidecar

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/pkg/kafkawire"
)

const (
	partitionFolder = "topics/log/partition-0"
	segment         = partitionFolder + "/00000000000000000000.segment"
	groupFolder     = "consumer_offsets/readers"
)

// testSidecar is a sidecar on a disk whose syncs the test can block or fail. The disk already has the broker's files.
type testSidecar struct {
	*Server
	t         *testing.T
	kafka     *kfake.Cluster
	address   string
	freeBytes atomic.Int64

	mu sync.Mutex
	// blockedFile is the file whose sync sends on entered, and then returns the error that it receives from outcome.
	blockedFile string
	entered     chan struct{}
	outcome     chan error
	synced      []string
}

func newTestSidecar(t *testing.T) *testSidecar {
	kafka, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, topic), kfake.AllowAutoTopicCreation())
	require.NoError(t, err)
	t.Cleanup(kafka.Close)
	r, data := &testSidecar{t: t, kafka: kafka, entered: make(chan struct{}, 100), outcome: make(chan error)}, openVolume(t, t.TempDir())
	for _, name := range []string{segment, "topics/log/metadata.json", groupFolder + "/offsets.json"} {
		require.NoError(t, data.MkdirAll(path.Dir(name), 0o700))
		require.NoError(t, data.WriteFile(name, []byte(`{"offsets":[]}`), 0o600))
	}
	data.SyncFile = func(file *os.File) error {
		name, _ := filepath.Rel(data.Name(), file.Name())
		r.mu.Lock()
		blocked := name == r.blockedFile
		r.synced = append(r.synced, name)
		r.mu.Unlock()
		if !blocked {
			return nil
		}
		r.entered <- struct{}{}
		return <-r.outcome
	}
	r.Server = newServer(t, access.Policy{AutoCreateTopics: true}, data, kafka.ListenAddrs()[0])
	r.freeBytes.Store(1 << 30)
	r.disk.freeBytes = func() (int64, error) { return r.freeBytes.Load(), nil }
	r.address, _ = listen(t, r.Server)
	t.Cleanup(func() { close(r.outcome) })
	return r
}

func (r *testSidecar) blockSyncOf(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.blockedFile, r.synced = name, nil
}

// syncedFiles returns the files that were synced since the last call of blockSyncOf, in order.
func (r *testSidecar) syncedFiles() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.synced)
}

func (r *testSidecar) awaitSync() {
	select {
	case <-r.entered:
	case <-time.After(time.Minute):
		require.FailNow(r.t, "the file was not synced")
	}
}

func (r *testSidecar) send(request kmsg.Request) net.Conn {
	conn := dial(r.t, r.address)
	require.NoError(r.t, kafkawire.Write(conn, kafkawire.EncodeRequest(1, request)))
	return conn
}

func (r *testSidecar) produce() error {
	_, err := produce(dial(r.t, r.address), 0, []byte("record"))
	return err
}

// produceUnsynced asks for no response, and returns when the broker has the record.
func (r *testSidecar) produceUnsynced() {
	request := produceRequest(0, []byte("record"))
	request.Acks = 0
	_, err := kafkawire.RoundTrip[kmsg.Response](r.send(request), &kmsg.ApiVersionsRequest{})
	require.NoError(r.t, err)
}

func (r *testSidecar) isReady() bool {
	response := httptest.NewRecorder()
	r.StatusHandler(false).ServeHTTP(response, httptest.NewRequestWithContext(r.t.Context(), http.MethodGet, ReadyPath, nil))
	return response.Code == http.StatusOK
}

// readResponseWithin waits for a response, and returns the error if none arrives in time.
func readResponseWithin(conn net.Conn, timeout time.Duration) error {
	_ = conn.SetReadDeadline(time.Now().Add(timeout))
	_, err := kafkawire.Read(conn, 1<<20)
	return err
}

func TestNoResponseLeavesBeforeItsSyncOrAfterAFailedOne(t *testing.T) {
	latest := &kmsg.ListOffsetsRequest{Version: 2, ReplicaID: -1, Topics: []kmsg.ListOffsetsRequestTopic{{
		Topic: topic, Partitions: []kmsg.ListOffsetsRequestTopicPartition{{Timestamp: -1, CurrentLeaderEpoch: -1}},
	}}}
	for _, c := range []struct {
		request kmsg.Request
		files   []string
	}{
		{produceRequest(0, []byte("record")), []string{segment, partitionFolder, "topics/log", "topics"}},
		{fetchRequest(0, 0), []string{segment}},
		{latest, []string{segment}},
		{commitRequest("readers", 1), []string{groupFolder + "/offsets.json", groupFolder + "/offsets.synced.json.tmp", groupFolder, "consumer_offsets"}},
		{&kmsg.DeleteGroupsRequest{Groups: []string{"readers"}}, []string{"consumer_offsets"}},
		{createRequest("new", 1, nil), []string{"topics"}},
		{&kmsg.MetadataRequest{Version: 4, Topics: []kmsg.MetadataRequestTopic{{Topic: new("new")}}, AllowAutoTopicCreation: true}, []string{"topics"}},
		{&kmsg.DeleteTopicsRequest{TopicNames: []string{topic}}, []string{"topics"}},
	} {
		for _, file := range c.files {
			t.Run(kmsg.NameForKey(c.request.Key())+" "+file, func(t *testing.T) {
				for outcome, want := range map[error]error{nil: nil, syscall.EIO: io.EOF} {
					r := newTestSidecar(t)
					r.produceUnsynced()
					r.blockSyncOf(file)
					conn := r.send(c.request)
					r.awaitSync()
					require.ErrorIs(t, readResponseWithin(conn, 20*time.Millisecond), os.ErrDeadlineExceeded)
					r.outcome <- outcome
					require.ErrorIs(t, readResponseWithin(conn, time.Minute), want)
				}
			})
		}
	}
}

func TestRequestsThatArriveDuringASyncShareTheNextSync(t *testing.T) {
	r := newTestSidecar(t)
	require.NoError(t, r.produce())
	r.blockSyncOf(segment)
	first := r.send(produceRequest(0, []byte("first")))
	r.awaitSync()
	var later []net.Conn
	for range 10 {
		later = append(later, r.send(produceRequest(0, []byte("later"))))
	}
	require.Eventually(t, func() bool {
		r.disk.mu.Lock()
		defer r.disk.mu.Unlock()
		p := r.disk.partitions[partitionFolder]
		return p.written-p.synced == 11
	}, time.Minute, time.Millisecond)

	r.outcome <- nil
	require.NoError(t, readResponseWithin(first, time.Minute))
	r.awaitSync()
	for _, conn := range later {
		require.ErrorIs(t, readResponseWithin(conn, 2*time.Millisecond), os.ErrDeadlineExceeded, "the first sync began before this write")
	}
	r.outcome <- nil
	for _, conn := range later {
		require.NoError(t, readResponseWithin(conn, time.Minute))
	}
	require.NoError(t, readResponseWithin(r.send(fetchRequest(0, 0)), time.Minute))
	assert.Equal(t, []string{segment, segment}, r.syncedFiles(), "and reading what is synced needs none")
}

func TestANewSegmentIsSyncedWithTheOneBeforeAndItsFolders(t *testing.T) {
	const next = partitionFolder + "/00000000000000000002.segment"
	r := newTestSidecar(t)
	require.NoError(t, r.produce())
	require.NoError(t, r.disk.WriteFile(next, nil, 0o600))
	r.blockSyncOf("")
	require.NoError(t, r.produce())
	require.NoError(t, r.produce())
	assert.Equal(t, []string{segment, next, partitionFolder, "topics/log", "topics", next}, r.syncedFiles())
}

// failNextProduce makes the broker answer the next Produce request with an error.
func (r *testSidecar) failNextProduce(failure *kerr.Error) {
	r.kafka.ControlKey(kmsg.Produce.Int16(), func(body kmsg.Request) (kmsg.Response, error, bool) {
		request, _ := body.(*kmsg.ProduceRequest)
		topics := []kmsg.ProduceResponseTopic{{Topic: topic, Partitions: produceErrors(request.Topics[0], failure)}}
		return &kmsg.ProduceResponse{Version: request.Version, Topics: topics}, nil, true
	})
}

func TestAfterAFailedWriteNothingIsAcknowledgedUntilTheBrokerHasEnded(t *testing.T) {
	for name, fail := range map[string]func(*testSidecar){
		"the sync of a duplicate": func(r *testSidecar) {
			r.blockSyncOf(segment)
			r.failNextProduce(kerr.DuplicateSequenceNumber)
			conn := r.send(produceRequest(0, []byte("record")))
			r.awaitSync()
			r.outcome <- syscall.EIO
			require.ErrorIs(r.t, readResponseWithin(conn, time.Minute), io.EOF)
			r.blockSyncOf("")
		},
		"the broker's append": func(r *testSidecar) {
			r.failNextProduce(kerr.OffsetOutOfRange)
			_, err := produce(dial(r.t, r.address), 7, []byte("record"))
			require.ErrorIs(r.t, err, kerr.OffsetOutOfRange)
			require.True(r.t, r.isReady(), "that partition does not exist")
			r.failNextProduce(kerr.OffsetOutOfRange)
			require.ErrorIs(r.t, r.produce(), kerr.KafkaStorageError)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newTestSidecar(t)
			require.True(t, r.isReady())
			fail(r)
			require.ErrorIs(t, r.produce(), kerr.KafkaStorageError)
			require.ErrorIs(t, readResponseWithin(r.send(commitRequest("readers", 1)), time.Minute), io.EOF)
			require.False(t, r.isReady())

			require.NoError(t, r.probe.conn.CloseRead()) // The probe's connection ends with the broker.
			require.Eventually(t, r.isReady, time.Minute, time.Millisecond)
			require.NoError(t, r.produce())
			assert.Contains(t, r.disk.recentFailure(), "the volume has failed a write")
		})
	}
}

func TestANearlyFullVolumeRefusesRecordsAndSaysSo(t *testing.T) {
	r := newTestSidecar(t)
	isFull := func() bool {
		request := &kmsg.MetadataRequest{Version: 9, Topics: []kmsg.MetadataRequestTopic{{Topic: new(kafkawire.ReportTopic)}}}
		response, err := kafkawire.RoundTrip[*kmsg.MetadataResponse](dial(t, r.address), request)
		require.NoError(t, err)
		var report volume.Report
		response.UnknownTags.Each(func(_ uint32, value []byte) { require.NoError(t, json.Unmarshal(value, &report)) })
		return report.Full
	}
	r.freeBytes.Store(reservedBytes)
	require.ErrorIs(t, r.produce(), kerr.KafkaStorageError)
	require.NoError(t, readResponseWithin(r.send(commitRequest("readers", 1)), time.Minute))
	assert.True(t, isFull())
	assert.True(t, r.isReady(), "consumers go on, and topics can be deleted")
	r.freeBytes.Store(2 * reservedBytes)
	require.NoError(t, r.produce())
	assert.False(t, isFull())
}

func TestTheCopyOfOffsetsIsNeverOfAFileOutsideTheVolume(t *testing.T) {
	r, outside := newTestSidecar(t), filepath.Join(t.TempDir(), "policy.json")
	require.NoError(t, os.WriteFile(outside, []byte(`{}`), 0o600))
	require.NoError(t, r.disk.Remove(groupFolder+"/offsets.json"))
	require.NoError(t, r.disk.Symlink(outside, groupFolder+"/offsets.json"))
	require.ErrorIs(t, readResponseWithin(r.send(commitRequest("readers", 1)), time.Minute), io.EOF)
	assert.False(t, r.disk.Exists(path.Join(groupFolder, volume.OffsetsCopyFile)))
}

func TestAGroupIDThatIsNoFolderNameIsRefusedInEveryRequest(t *testing.T) {
	conn := dial(t, newTestSidecar(t).address)
	for _, id := range []string{"", ".", "..", "team/app", "/", "../topics/log", "a\x00b", "\xff", strings.Repeat("é", 128)} {
		for _, request := range []kmsg.Request{
			&kmsg.JoinGroupRequest{Group: id}, &kmsg.SyncGroupRequest{Group: id}, &kmsg.HeartbeatRequest{Group: id},
			&kmsg.LeaveGroupRequest{Group: id}, commitRequest(id, 1), offsetFetchRequest(id), &kmsg.AddOffsetsToTxnRequest{Group: id},
			&kmsg.DescribeGroupsRequest{Groups: []string{id, "other"}}, &kmsg.DeleteGroupsRequest{Groups: []string{"other", id}},
			&kmsg.TxnOffsetCommitRequest{Group: id, Topics: []kmsg.TxnOffsetCommitRequestTopic{{
				Topic: topic, Partitions: []kmsg.TxnOffsetCommitRequestTopicPartition{{}},
			}}},
		} {
			response, err := kafkawire.RoundTrip[kmsg.Response](conn, request)
			require.NoError(t, err)
			fields, err := json.Marshal(response)
			require.NoError(t, err)
			assert.Regexp(t, `"ErrorCode":24\b`, string(fields), "INVALID_GROUP_ID for %T of %q", request, id)
		}
	}
	for _, id := range []string{"a.b", "...", ".hidden", "a%2Fb", "two words", `back\slash`, strings.Repeat("x", 255)} {
		assert.False(t, isInvalidGroupID(id), id)
	}
}

func TestATopicIsNotCreatedAgainWhileARecordIsBeingWritten(t *testing.T) {
	r, writing, written := newTestSidecar(t), make(chan struct{}), make(chan struct{})
	r.kafka.ControlKey(kmsg.Produce.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		r.kafka.DropControl()
		close(writing)
		r.kafka.SleepControl(func() { <-written })
		return nil, nil, false
	})
	r.send(produceRequest(0, []byte("record")))
	<-writing
	again := r.send(createRequest(topic, 1, nil))
	require.NoError(t, readResponseWithin(r.send(createRequest("other", 1, nil)), time.Minute))
	require.ErrorIs(t, readResponseWithin(again, 50*time.Millisecond), os.ErrDeadlineExceeded)
	close(written)
	assert.NoError(t, readResponseWithin(again, time.Minute))
}

func TestANewCompactedTopicIsKeptFromTheBrokersCompaction(t *testing.T) {
	conn := dial(t, newTestSidecar(t).address)
	for policy, want := range map[string]string{"compact": volume.EndlessCompactionLag, "delete": "5"} {
		_, err := kafkawire.RoundTrip[kmsg.Response](conn, createRequest(policy, 1, map[string]string{"cleanup.policy": policy, "min.compaction.lag.ms": "5"}))
		require.NoError(t, err)
		response, err := kafkawire.RoundTrip[*kmsg.DescribeConfigsResponse](conn, &kmsg.DescribeConfigsRequest{Resources: []kmsg.DescribeConfigsRequestResource{{
			ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: policy, ConfigNames: []string{"min.compaction.lag.ms"},
		}}})
		require.NoError(t, err)
		assert.Equal(t, want, *response.Resources[0].Configs[0].Value)
	}
}
