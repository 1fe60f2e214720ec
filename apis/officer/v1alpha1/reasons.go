package v1alpha1

import "kingpost.io/kingpost/apis/common"

// These are the reasons of the Ready condition. Ready also takes the reason of TargetExists or ConfigGenerated while
// that condition is False.
const (
	// ReasonDisabled means that spec.enabled is false. Nothing is measured, and the resource counts as ready.
	ReasonDisabled = "Disabled"
	// ReasonConflict means that an older UrlPerformance already measures the same target, so this one measures nothing.
	ReasonConflict = "Conflict"
	// ReasonCrossNamespace means that the spec names or selects another namespace, and the Platform's
	// traefikOfficer.crossNamespaceFrom does not list the namespace of the UrlPerformance.
	ReasonCrossNamespace = "CrossNamespace"
)

// These are the reasons of the TargetExists and SourcesFound conditions.
const (
	// ReasonFound means, on TargetExists, that the target exists. On SourcesFound it means that the namespace of every
	// log source exists.
	ReasonFound = "Found"
	// ReasonNotFound means that the target does not exist, or that the cluster does not serve the target's kind.
	ReasonNotFound = "NotFound"
	// ReasonNoneSelected means that spec.targetSelector matches no route. The resource still counts as ready.
	ReasonNoneSelected = "NoneSelected"
	// ReasonNamespaceMissing means that the namespace of a log source does not exist or is being deleted, so the
	// officer cannot read that source.
	ReasonNamespaceMissing = "NamespaceMissing"
)

// These are the reasons of the ConfigGenerated condition.
const (
	// ReasonGenerated means that the path rules in the spec are valid.
	ReasonGenerated = "Generated"
	// ReasonInvalidRegex means that an expression or a replacement is invalid, or that the rules exceed a size limit.
	// The message names the field. The last valid spec, if there is one, stays in effect.
	ReasonInvalidRegex = common.ReasonInvalidRegex
	// ReasonInvalidSpec means that the target, the selector or an objective is invalid. The message names the field. The
	// last valid spec, if there is one, stays in effect.
	ReasonInvalidSpec = common.ReasonInvalidSpec
)

// These are the reasons of the ReadingLogs condition.
const (
	// ReasonReading means that the officer is reading the log of every source.
	ReasonReading = "Reading"
	// ReasonNotReading means that the officer cannot read the log of a source, that no request line has come from it,
	// or that its lines lack a field that the officer needs. The message names the source.
	ReasonNotReading = "NotReading"
)

// These are the reasons of the RouterNamesUnique condition.
const (
	// ReasonUnique means that no other routing object is known to share a Traefik router name with the target.
	ReasonUnique = "Unique"
	// ReasonAmbiguous means that one of the target's Traefik router names also fits another routing object. A log line
	// that has only that name counts for neither object.
	ReasonAmbiguous = "Ambiguous"
)

// These are the reasons of the RulesKeepUp condition.
const (
	// ReasonKeepingUp means that no request was lost to slow rules within the last window.
	ReasonKeepingUp = "KeepingUp"
	// ReasonRulesTooSlow means that requests came faster than the namespace's regular expressions could be applied, so
	// some were counted as lost. Other namespaces are not affected.
	ReasonRulesTooSlow = "RulesTooSlow"
)
