// Package planner decides what the brokers of a Kafka cluster do next. It answers these questions:
//
//   - Which broker may restart now, and may a node drain evict one? See NextRestart and CheckEviction.
//   - How many pods should run? See SizeInput.Size.
//   - Which replicas should move, and which settings should change? See ClusterState.Plan.
//   - May a broker that lost its volume join again? See ClusterState.PlanRejoin.
//   - What would the loss of one more broker cost? See ClusterState.CheckRisks.
//
// The package makes no requests and remembers nothing. Every decision follows from a ClusterState, so a controller that
// has just started can carry on from any point.
//
// A check returns a conditions.State, which is ready if the check passes and otherwise says why it does not.
package planner
