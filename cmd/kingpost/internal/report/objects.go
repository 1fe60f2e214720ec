package report

import (
	"encoding/json"
	"errors"
	"path"
	"strings"

	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/cmd/kingpost/internal/redact"
)

// folderOf returns the archive's folder for a namespace, or for the objects that have none.
func folderOf(namespace string) string {
	if namespace == "" {
		return "cluster"
	}
	return path.Join("namespaces", namespace)
}

// writeObjects writes each object to a file of its own, and the lists of Events, Secrets and nodes.
func (r *reporter) writeObjects() error {
	for _, obj := range r.objects {
		// The entries stay, since they show who changed the object and when.
		managers := obj.GetManagedFields()
		for i := range managers {
			managers[i].FieldsType, managers[i].FieldsV1 = "", nil
		}
		obj.SetManagedFields(managers)
		if err := r.writeYAML(obj.GetNamespace(), path.Join(obj.GetKind(), obj.GetName()), obj.Object); err != nil {
			return err
		}
	}
	r.summary.Objects = len(r.objects)
	r.summary.Events = len(r.clusterEvents)
	err := errors.Join(writeList(r, "", "nodes", r.nodes), writeList(r, "", "events", r.clusterEvents))
	for _, n := range r.namespaces {
		if err != nil {
			break
		}
		r.summary.Events += len(n.events)
		err = errors.Join(writeList(r, n.name, "events", n.events), writeList(r, n.name, "secrets", n.secrets))
	}
	return err
}

// writeList writes the items, if there are any, to the file NAME.yaml of a namespace.
func writeList[T any](r *reporter, namespace, name string, items []T) error {
	if len(items) == 0 {
		return nil
	}
	encoded, err := json.Marshal(map[string][]T{"items": items})
	if err != nil {
		return err
	}
	var fields map[string]any
	if err := json.Unmarshal(encoded, &fields); err != nil {
		return err
	}
	return r.writeYAML(namespace, name, fields)
}

// writeYAML writes the file NAME.yaml of a namespace, with the credentials hidden.
func (r *reporter) writeYAML(namespace, name string, fields map[string]any) error {
	if r.mayQuoteUnknownSecrets(namespace) {
		hideMessages(fields)
	}
	redacted := r.redactor.Object(fields)
	encoded, err := yaml.Marshal(redacted)
	if err != nil {
		// YAML refuses some characters that a message may have. One such object must not cost the whole report.
		encoded, err = json.MarshalIndent(redacted, "", "  ")
	}
	if err != nil {
		return err
	}
	return r.archive.add(r.redactor.Name(path.Join(folderOf(namespace), name+".yaml")), encoded)
}

// hideMessages hides each message in an unstructured value. A message may quote the end of a container's log.
func hideMessages(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if _, isText := child.(string); isText && (key == "message" || strings.HasSuffix(key, "Message")) {
				value[key] = redact.Hidden
			}
			hideMessages(child)
		}
	case []any:
		for _, item := range value {
			hideMessages(item)
		}
	}
}
