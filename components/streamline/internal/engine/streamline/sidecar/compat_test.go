package sidecar

import (
	"testing"

	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/tests/compat/contract"
)

// hack/compat runs this test. It checks the sidecar's metrics against their baseline.
func TestCompatibility(t *testing.T) {
	area, now := contract.Metrics("sidecar"), contract.Surface{}
	t.Run(area.Name, func(t *testing.T) {
		require.NoError(t, now.AddRegistry(newMetrics().registry, ""))
		if err := area.Check("../../../../../..", now); err != nil {
			t.Error(err)
		}
	})
}
