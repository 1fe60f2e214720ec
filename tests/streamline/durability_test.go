//go:build integration

package streamline

import (
	"os"
	"path/filepath"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("The Streamline broker's volume", func() {
	var b *broker
	BeforeEach(func() {
		b = readyBroker(defaultBuild, "")
		b.readyTopic("log", "partitions: 1")
		Expect(b.anonymous().write("log", numbered(0, 10))).To(Succeed())
	})
	commit := func(group string, offset int64) error {
		GinkgoHelper()
		response, err := b.anonymous().ask(&kmsg.OffsetCommitRequest{Group: group, Generation: -1, Topics: []kmsg.OffsetCommitRequestTopic{{
			Topic: "log", Partitions: []kmsg.OffsetCommitRequestTopicPartition{{Offset: offset}},
		}}})
		Expect(err).NotTo(HaveOccurred())
		answer, _ := response.(*kmsg.OffsetCommitResponse)
		return kerr.ErrorForCode(answer.Topics[0].Partitions[0].ErrorCode)
	}
	committed := func(group string) (int64, error) {
		response, err := b.anonymous().ask(&kmsg.OffsetFetchRequest{Group: group, Topics: []kmsg.OffsetFetchRequestTopic{{Topic: "log", Partitions: []int32{0}}}})
		if answer, ok := response.(*kmsg.OffsetFetchResponse); ok && err == nil {
			return answer.Topics[0].Partitions[0].Offset, nil
		}
		return 0, err
	}
	// killAnd changes the volume while no pod runs.
	killAnd := func(change func()) {
		b.SetDown(true)
		b.Restart(syscall.SIGKILL)
		change()
		b.SetDown(false)
	}
	empty := func(pattern string) {
		GinkgoHelper()
		found, err := filepath.Glob(filepath.Join(b.Volume(), "consumer_offsets", pattern))
		Expect(found, err).NotTo(BeEmpty())
		for _, file := range found {
			Expect(os.Truncate(file, 0)).To(Succeed())
		}
	}

	It("keeps the offsets of a group that only commits, at a kill that empties its file, and at a request to delete the group ..", func() {
		for _, group := range []string{"quiet", "torn", "two words.%2F"} {
			Expect(commit(group, 7)).To(Succeed())
		}
		Expect(commit("team/app", 7)).To(MatchError(kerr.InvalidGroupID))
		for _, request := range []kmsg.Request{&kmsg.DescribeGroupsRequest{Groups: []string{".."}}, &kmsg.DeleteGroupsRequest{Groups: []string{".."}}} {
			Expect(b.anonymous().ask(request)).To(HaveField("Groups", ConsistOf(HaveField("ErrorCode", kerr.InvalidGroupID.Code))))
		}
		killAnd(func() { empty("torn/offsets.json") })
		for _, group := range []string{"quiet", "torn", "two words.%2F"} {
			Eventually(committed).WithArguments(group).Should(BeEquivalentTo(7))
		}
		Expect(b.anonymous().read("log", 0, 10)).To(Equal(numbered(0, 10)))
		Eventually(b.Live).Should(And(BeReady(), HaveField("Status.Losses", BeEmpty())))
	})

	It("tells once of offsets that are gone, and of coming back empty", func() {
		reasons := func(want ...string) OmegaMatcher {
			var each []any
			for _, reason := range want {
				each = append(each, HaveField("Reason", reason))
			}
			return HaveField("Status.Losses", HaveExactElements(each...))
		}
		Expect(commit("readers", 7)).To(Succeed())
		killAnd(func() { empty("readers/*") })
		Eventually(b.Live).Should(And(HaveCondition("DataLost", true, "readers"), BeStalled("offsets"), reasons(streamlinev1.LossOffsets)))
		Expect(b.anonymous().read("log", 0, 10)).To(Equal(numbered(0, 10)))
		loss := Fetch(cluster, b.resource).Status.Losses[0]
		cluster.Edit(b.resource, `metadata: {annotations: {`+streamlinev1.AcknowledgeLossAnnotation+`: "`+loss.ID+`"}}`)
		Eventually(b.Live).Should(BeReady())
		plane.Restart("streamline", flags...)
		b.awaitAudits(2)
		Expect(b.Live()).To(HaveField("Status.Losses", BeEmpty()))

		killAnd(func() { Expect(os.RemoveAll(b.Volume())).To(Succeed()) })
		Eventually(b.Live).Should(And(HaveCondition("DataLost", true, "data-orders-0 came back empty"), HaveCondition("VolumeReplaced", true),
			reasons(streamlinev1.LossVolumeReplaced, streamlinev1.LossRecords)))
	})
})
