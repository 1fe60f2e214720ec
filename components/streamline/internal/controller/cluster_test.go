package controller

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

func TestAStreamOfUsersDelaysARestartOnlySoLong(t *testing.T) {
	var batch userBatch
	applied, start := &access.Policy{}, time.Unix(1e9, 0)
	with := func(users int) *access.Policy { return &access.Policy{Accounts: make([]access.Account, users)} }
	at := func(seconds int) time.Time { return start.Add(time.Duration(seconds) * time.Second) }
	assert.Zero(t, batch.wait(with(0), applied, start))
	assert.Zero(t, batch.wait(&access.Policy{Authentication: true}, applied, start), "only users wait")
	assert.Equal(t, userQuietTime, batch.wait(with(1), applied, at(0)))
	assert.Equal(t, time.Second, batch.wait(with(1), applied, at(1)))
	for second := 2; second < 20; second++ {
		assert.Positive(t, batch.wait(with(second), applied, at(second)))
	}
	assert.Zero(t, batch.wait(with(20), applied, at(20)))
}
