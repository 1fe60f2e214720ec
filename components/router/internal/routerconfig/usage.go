package routerconfig

import (
	"k8s.io/apimachinery/pkg/util/sets"
)

// usage lists the features that the routing uses, by their names in the router's file.
type usage struct {
	// declaredSignals holds the sections of routing.signals that declare any signal.
	declaredSignals sets.Set[string]
	// signals holds the sections of routing.signals to which some rule or score refers.
	signals sets.Set[string]
	// plugins holds the types of the decisions' plugins, apart from plugins that are off.
	plugins sets.Set[string]
	// algorithms holds the types of the decisions' algorithms.
	algorithms   sets.Set[string]
	hasDecisions bool
	// hasContrastive means that some signal has the method "contrastive", which compares embeddings.
	hasContrastive bool
}

// needsEmbeddings reports whether the routing compares texts, for which the router needs an embedding model.
func (u usage) needsEmbeddings() bool {
	return u.declaredSignals.HasAny("embeddings", "reasks", "preferences", "complexity", "kb") ||
		u.hasContrastive ||
		u.plugins.HasAny("rag", "tool_selection") ||
		u.algorithms.HasAny("router_dc", "hybrid", "knn", "kmeans", "svm", "mlp", "gmtrouter", "session_aware")
}

// needsClassifiers reports whether the routing makes the router load a classifier model.
func (u usage) needsClassifiers() bool {
	signals := u.signals.Union(u.declaredSignals)
	return signals.HasAny("domains", "fact_check", "user_feedbacks", "jailbreak", "pii") ||
		u.plugins.HasAny("hallucination", "response_jailbreak")
}

// callsModels reports whether some algorithm sends prompts to several models itself, to compare their answers.
func (u usage) callsModels() bool { return u.algorithms.HasAny("confidence", "ratings", "remom") }
