package dryrun

import (
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// WarningType says what harm a change may do.
type WarningType string

const (
	// DeletesRecords means that stored records would be deleted, or would be deleted sooner.
	DeletesRecords WarningType = "DeletesRecords"
	// LowersReplication means that fewer failures would suffice to lose records.
	LowersReplication WarningType = "LowersReplication"
	// OpensPort means that more clients could reach a port, or that a port would ask less of them.
	OpensPort WarningType = "OpensPort"
	// CutsClientsOff means that something which works for a client now would stop working.
	CutsClientsOff WarningType = "CutsClientsOff"
)

// WarningTypes returns all types of warning.
func WarningTypes() []WarningType {
	return []WarningType{DeletesRecords, LowersReplication, OpensPort, CutsClientsOff}
}

// Warning tells of a change that the cluster would accept, and that may do harm.
type Warning struct {
	Ref
	Type    WarningType
	Message string
}

// Warn records a warning about one object.
type Warn func(warningType WarningType, format string, args ...any)

// WarnAbout returns the function that records warnings about an object.
func (c *Cluster) WarnAbout(obj client.Object) Warn {
	return func(warningType WarningType, format string, args ...any) {
		warning := Warning{Ref: c.refOf(obj), Type: warningType, Message: fmt.Sprintf(format, args...)}
		c.warnings = append(c.warnings, warning)
	}
}

// Warnings returns the warnings in the order in which they were recorded.
func (c *Cluster) Warnings() []Warning { return c.warnings }
