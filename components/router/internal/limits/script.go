package limits

import (
	_ "embed"
	"errors"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

//go:embed script.lua
var scriptSource string

// call is the argument of the script.
type call struct {
	// Pod identifies this process.
	Pod string `json:"pod"`
	// Sequence grows with each call, and with each repetition of one.
	Sequence int64 `json:"sequence"`
	// Confirmed is the Sequence of the last call for this client that was answered.
	Confirmed int64 `json:"confirmed"`
	// Seen is the day's usage in that answer.
	Seen dayUsage `json:"seen"`
	// Unsent is all that the pod has counted and that answer did not include.
	Unsent counts `json:"unsent"`
	// Reserved is the sum of the pod's reservations, which count for the time in Lease.
	Reserved int64 `json:"reserved"`
	Lease    int64 `json:"lease"`
	// Estimates has the tokens of each request that waits for a decision.
	Estimates []int64               `json:"estimates,omitempty"`
	Limits    routerv1.ClientLimits `json:"limits"`
}

// answer is the result of the script.
type answer struct {
	// sequence is that of the call.
	sequence int64
	now      int64
	// admitted is the number of requests that were admitted. They are the first ones of the call.
	admitted         int64
	reservedByOthers int64
	counts           counts
}

// parseAnswer reads the numbers that the script returned for a call.
func parseAnswer(c call, numbers []int64) (answer, error) {
	const headSize, bucketSize = 5, 3
	if len(numbers) < headSize || (len(numbers)-headSize)%bucketSize != 0 || numbers[1] > int64(len(c.Estimates)) {
		return answer{}, errors.New("the server's answer is not that of the script")
	}
	got := answer{sequence: c.Sequence, now: numbers[0], admitted: numbers[1], reservedByOthers: numbers[2]}
	got.counts.Today = dayUsage{got.now / day, usage{numbers[3], numbers[4]}}
	got.counts.Minute = make([]bucket, 0, len(numbers)/bucketSize)
	for rest := numbers[headSize:]; len(rest) > 0; rest = rest[bucketSize:] {
		got.counts.Minute = append(got.counts.Minute, bucket{rest[0], usage{rest[1], rest[2]}})
	}
	return got, nil
}
