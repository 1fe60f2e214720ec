package component

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestFinalizersWaitForEachPodUntilItsDeadline(t *testing.T) {
	now := time.Unix(1000, 0)
	for name, c := range map[string]struct {
		deadlines    []int64
		running      bool
		recheckAfter time.Duration
	}{
		"no pods":                  {},
		"a running pod":            {deadlines: []int64{0}, running: true},
		"a pod that is stopping":   {deadlines: []int64{1015}, running: true, recheckAfter: 15 * time.Second},
		"a pod on a lost node":     {deadlines: []int64{900}},
		"a lost and a running pod": {deadlines: []int64{900, 0}, running: true},
	} {
		running, recheckAfter := anyPodMayRun(c.deadlines, now)
		assert.Equal(t, c.running, running, name)
		assert.Equal(t, c.recheckAfter, recheckAfter, name)
	}
}
