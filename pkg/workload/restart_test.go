package workload

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

func TestAToolThatPutsItsOwnRequestBackRestartsNothing(t *testing.T) {
	inForce := func(asked, running string) string {
		resource := &metav1.ObjectMeta{Annotations: map[string]string{common.RestartAnnotation: asked}}
		return RestartRequest(resource, map[string]string{common.RestartedForAnnotation: running})
	}
	noon := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	first := NextRestartRequest("from-git", noon)
	second := NextRestartRequest(first, noon.Add(time.Hour))
	assert.Equal(t, "from-git; again at 2027-01-01T13:00:00Z", second)

	assert.Equal(t, first, inForce(first, "from-git"))
	assert.Equal(t, second, inForce(second, first))
	assert.Equal(t, second, inForce("from-git", second))
	assert.Equal(t, second, inForce("", second))
	assert.Equal(t, "from", inForce("from", second), "a new value in Git")
}
