package plan

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

// Request is the change that the user wants to preview.
type Request struct {
	// Applied holds the objects to create or update, and Deleted holds the objects to delete.
	Applied, Deleted []manifest.Document
	// Namespace is the namespace that Kingpost is installed in. If it is "", the preview looks for the install.
	Namespace string
	// Image, if it is set, adds "kingpost install" with this image and with PullSecrets to the request.
	Image       string
	PullSecrets []string
}

// checkNamespace returns an error if the request names another namespace than the one that Kingpost is found in.
func (r Request) checkNamespace(found string) error {
	if r.Namespace == "" || found == "" || r.Namespace == found {
		return nil
	}
	return fmt.Errorf("--namespace: must be %s, the namespace that Kingpost is installed in; "+
		"for resources that set no namespace, use --default-namespace", found)
}

// crossNamespaceKinds are the namespaced kinds that can affect resources in other namespaces. A router may have its
// backend in any namespace, and the manager's Deployment decides what runs everywhere.
var crossNamespaceKinds = []string{"Service", "EndpointSlice", "Deployment"}

// affectedNamespaces returns the namespaces whose resources the request can affect. An empty result means all.
func (r Request) affectedNamespaces() []string {
	reachesOthers := func(document manifest.Document) bool {
		return document.GetKind() != "Namespace" &&
			(document.GetNamespace() == "" || slices.Contains(crossNamespaceKinds, document.GetKind()))
	}
	if r.Image != "" || slices.ContainsFunc(slices.Concat(r.Applied, r.Deleted), reachesOthers) {
		return nil
	}
	return r.namespaces()
}

// namespaces returns the namespaces that the request's documents are in or define.
func (r Request) namespaces() []string {
	namespaces := sets.New[string]()
	for _, document := range slices.Concat(r.Applied, r.Deleted) {
		if document.GetKind() == "Namespace" {
			namespaces.Insert(document.GetName())
		}
		namespaces.Insert(document.GetNamespace())
	}
	return sets.List(namespaces.Delete(""))
}

// documentIndex holds a request's applied documents by the objects that they define.
type documentIndex map[dryrun.Ref]manifest.Document

func indexDocuments(documents []manifest.Document) documentIndex {
	index := make(documentIndex, len(documents))
	for _, document := range documents {
		index[dryrun.RefOf(document)] = document
	}
	return index
}

func (i documentIndex) has(ref dryrun.Ref) bool {
	_, found := i[ref]
	return found
}

// sourceOf returns the document that a resource comes from. An internal resource comes from the Platform.
func (i documentIndex) sourceOf(ref dryrun.Ref) (document manifest.Document, found bool) {
	if isInternal(ref.GroupKind) {
		ref = platformRef
	}
	document, found = i[ref]
	return document, found
}

// describe names a resource for a message, together with its file if it comes from one.
func (i documentIndex) describe(ref dryrun.Ref) string {
	if document, found := i.sourceOf(ref); found {
		return document.Origin + ": " + dryrun.RefOf(document).String()
	}
	return ref.String()
}
