package conditions

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

func TestExactlyOneConditionHoldsAndReadsBack(t *testing.T) {
	var status common.Status
	for want, state := range map[string]State{"Ready": Ready("A", "a"), "Reconciling": Reconciling("B", "b"), "Stalled": Stalled("C", "c")} {
		Set(&status, 4, state)
		var holding []string
		for _, c := range status.Conditions {
			assert.EqualValues(t, 4, c.ObservedGeneration)
			if c.Status == metav1.ConditionTrue {
				holding = append(holding, c.Type)
			}
		}
		assert.Equal(t, []string{want}, holding)
		assert.Equal(t, state, Read(&status, 4))
	}
}

func TestReadyForAnOlderGenerationDoesNotCount(t *testing.T) {
	var status common.Status
	assert.False(t, Read(&status, 1).IsReady())
	Set(&status, 1, Ready("Done", "done"))
	assert.False(t, Read(&status, 2).IsReady())
}

func TestOrKeepsTheFirstOfTheWorst(t *testing.T) {
	first, second := Reconciling("First", ""), Reconciling("Second", "")
	assert.Equal(t, first, State{}.Worst(first).Worst(second).Worst(Ready("Fine", "")))
	assert.True(t, first.Worst(Stalled("Worse", "")).IsStalled())
}

func TestLongMessageIsCutToValidText(t *testing.T) {
	var status common.Status
	Set(&status, 1, Stalled("Long", "x%s", strings.Repeat("é", 40000)))
	message := Read(&status, 1).Message
	assert.Less(t, len(message), 5000)
	assert.True(t, utf8.ValidString(message))
}

func TestOrPrefersTheWorseAndThenTheFirstWithAReason(t *testing.T) {
	ready, other, stalled := Ready("A", "a"), Ready("B", "b"), Stalled("C", "c")
	assert.Equal(t, []State{stalled, stalled, ready, ready}, []State{ready.Worst(stalled), stalled.Worst(ready), ready.Worst(other), State{}.Worst(ready)})
}
