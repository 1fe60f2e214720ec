package streamline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

func TestAStreamOfUsersDelaysARestartOnlySoLong(t *testing.T) {
	var m memory
	applied, start := &access.Policy{}, time.Unix(1e9, 0)
	with := func(users int) *access.Policy { return &access.Policy{Accounts: make([]access.Account, users)} }
	at := func(seconds int) time.Time { return start.Add(time.Duration(seconds) * time.Second) }
	assert.Zero(t, m.gather(with(0), applied, start))
	assert.Zero(t, m.gather(&access.Policy{Authentication: true}, applied, start), "only users wait")
	assert.Equal(t, quietSpell, m.gather(with(1), applied, at(0)))
	assert.Equal(t, time.Second, m.gather(with(1), applied, at(1)))
	for second := 2; second < 20; second++ {
		assert.Positive(t, m.gather(with(second), applied, at(second)))
	}
	assert.Zero(t, m.gather(with(20), applied, at(20)))
}
