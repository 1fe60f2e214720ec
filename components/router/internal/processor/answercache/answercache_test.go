package answercache

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	testclock "k8s.io/utils/clock/testing"
)

func keyOf(context, question string) Key {
	hash := NewContext()
	hash.Write([]byte(context))
	return NewKey(hash, question)
}

func TestOnlyTheSameContextDecryptsAnAnswer(t *testing.T) {
	answer := Answer{Model: "m", Decision: "d", Body: []byte("1200")}
	packed, err := Pack(answer)
	require.NoError(t, err)
	long := strings.Repeat("a document ", 100)
	opens := func(stored, asking Key, decision string) bool {
		got, isOwn := asking.Decrypt(stored.Encrypt(packed, "d"), decision)
		return isOwn && assert.Equal(t, answer, got)
	}
	assert.True(t, opens(keyOf("alice", "balance?"), keyOf("alice", "my balance?"), "d"))
	assert.True(t, opens(keyOf("alice", long), keyOf("alice", long), "d"))
	assert.False(t, opens(keyOf("alice", "balance?"), keyOf("bob", "balance?"), "d"))
	assert.False(t, opens(keyOf("alice", "balance?"), keyOf("alice", "balance?"), "other"))
	assert.False(t, opens(keyOf("alice", long+"who?"), keyOf("alice", long+"when?"), "d"))
	for _, plain := range []string{"", "abcd", "An answer that release 0.1 has stored."} {
		_, isOwn := keyOf("alice", "balance?").Decrypt(plain, "d")
		assert.False(t, isOwn)
	}
}

func TestEntriesExpireAndTheCacheIsBounded(t *testing.T) {
	clock := testclock.NewFakePassiveClock(time.Now())
	cache := New(100, clock)
	packed, err := Pack(Answer{Model: "m"})
	require.NoError(t, err)
	has := func(question string) bool {
		_, found := cache.Get(keyOf("", question))
		return found
	}
	cache.Put(keyOf("", "brief"), packed, time.Minute)
	cache.Put(keyOf("", "lasting"), packed, 0)
	assert.Equal(t, []bool{true, true, false}, []bool{has("brief"), has("lasting"), has("other")})
	clock.SetTime(clock.Now().Add(time.Minute))
	assert.Equal(t, []bool{false, true}, []bool{has("brief"), has("lasting")})

	large := make(Packed, MaxAnswerBytes)
	for i := range 60 {
		cache.Put(keyOf("", fmt.Sprint(i/2)), large, 0)
	}
	assert.Equal(t, maxTotalBytes/MaxAnswerBytes, cache.entries.Len())
	assert.False(t, has("lasting"))
}
