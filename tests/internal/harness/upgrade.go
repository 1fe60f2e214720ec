package harness

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"github.com/onsi/gomega/gstruct"
)

// PlanNotes returns the notes of "kingpost plan --image" on users' resources, by "Kind name". It fails the spec if the
// plan has a refusal or restarts a broker.
func (c *Cluster) PlanNotes(image string) map[string]string {
	GinkgoHelper()
	planning := Run(c.Command("plan", "--image", image, "-o", "json"))
	Eventually(planning, "2m").Should(gexec.Exit())
	Expect(planning.ExitCode()).To(BeElementOf(0, 2), "%s%s", planning.Out.Contents(), planning.Err.Contents())
	var plan struct {
		Objects []struct {
			Kind, Name string
			Notes      []string
			Restart    *struct{ Pods []string }
		}
	}
	Expect(json.Unmarshal(planning.Out.Contents(), &plan)).To(Succeed())
	notes := map[string]string{}
	for _, obj := range plan.Objects {
		if obj.Kind == "StatefulSet" {
			Expect(obj.Restart).To(BeNil(), obj.Name)
		}
		isUserResource := obj.Kind == "SemanticRouter" ||
			strings.HasPrefix(obj.Kind, "Streamline") && obj.Kind != "Streamline"
		if isUserResource && len(obj.Notes) > 0 {
			notes[obj.Kind+" "+obj.Name] = strings.Join(obj.Notes, "\n")
		}
	}
	return notes
}

// ExpectNotesOfUpgradeFromFirstRelease checks the plan for the resources that "make test-upgrade" gives release 0.1.
// The topic "safe" and the users have no notes, since nothing changes for them.
func (c *Cluster) ExpectNotesOfUpgradeFromFirstRelease(image string) {
	GinkgoHelper()
	says := ContainSubstring
	pending := says("change of pod is pending")
	synced := says("synced before each answer")
	kept := says("keeps the topic if it holds records")
	closed := And(says("will admit only its own namespace"), says(`"kind":"NetworkPolicy"`))
	Expect(c.PlanNotes(image)).To(gstruct.MatchAllKeys(gstruct.Keys{
		"StreamlineCluster events": And(pending, says("Kafka syncs each write")),
		"StreamlineCluster orders": And(pending, synced, Not(says("keeps the")), Not(closed)),
		"StreamlineCluster plain": And(pending, synced, closed,
			says("keeps the engine Streamline"), says("no longer a default")),
		"StreamlineTopic clicks": And(kept, says("replication factor of 2"), says("AtRisk")),
		"StreamlineTopic placed": And(kept, Not(says("AtRisk"))),
		"StreamlineTopic visits": kept,
		"SemanticRouter chat":    And(closed, says("no longer mount a claim"), says("replaces its pods")),
	}))
}
