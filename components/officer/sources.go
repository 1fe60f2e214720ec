package officer

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
)

const (
	defaultNamespace   = "traefik"
	defaultPodSelector = "app.kubernetes.io/name=traefik"
)

// logSources are the Platform's log sources, validated and with their defaults filled in.
type logSources struct {
	// names has the names of the sources of all kinds.
	names  []string
	pods   []podlogs.Source
	files  []fileSource
	pushed []pushedSource
}

// pushedSource is a source of the kind otlp.
type pushedSource struct {
	name, namespace string
	pods            *metav1.LabelSelector
}

// fileSource is a log file on a PersistentVolumeClaim.
type fileSource struct {
	name      string
	claimName string
	// path is relative to the root of the volume.
	path string
}

func (f fileSource) isSameFile(other fileSource) bool {
	return f.claimName == other.claimName && f.path == other.path
}

// resolveSources validates the sources and fills in their defaults. An error starts with the path of the invalid field.
func resolveSources(listed []platformv1.LogSource) (logSources, error) {
	if len(listed) == 0 {
		listed = []platformv1.LogSource{{Name: "traefik", Pods: &platformv1.PodLogSource{Namespace: defaultNamespace}}}
	}
	var sources logSources
	for i, s := range listed {
		var err error
		switch {
		case s.File != nil:
			err = sources.addFile(s)
		case s.OTLP != nil:
			err = sources.addPushed(s)
		default:
			err = sources.addPods(s)
		}
		sources.names = append(sources.names, s.Name)
		if err != nil {
			return logSources{}, fmt.Errorf("sources[%d].%w", i, err)
		}
	}
	return sources, nil
}

func (l *logSources) addFile(s platformv1.LogSource) error {
	file := fileSource{
		name:      s.Name,
		claimName: s.File.ClaimName,
		path:      path.Clean(strings.TrimLeft(s.File.Path, "/")),
	}
	if !filepath.IsLocal(file.path) || file.path == "." {
		return fmt.Errorf("file.path: %q is not a file within the volume", s.File.Path)
	}
	if slices.ContainsFunc(l.files, file.isSameFile) {
		return errors.New("file: another source has this file, whose lines would count twice")
	}
	l.files = append(l.files, file)
	return nil
}

func orDefaultSelector(selector string) string {
	return cmp.Or(strings.TrimSpace(selector), defaultPodSelector)
}

func (l *logSources) addPushed(s platformv1.LogSource) error {
	pods, err := metav1.ParseToLabelSelector(orDefaultSelector(s.OTLP.Selector))
	if err != nil {
		return fmt.Errorf("otlp.selector: %w", err)
	}
	namespace := cmp.Or(s.OTLP.Namespace, defaultNamespace)
	l.pushed = append(l.pushed, pushedSource{name: s.Name, namespace: namespace, pods: pods})
	return nil
}

func (l *logSources) addPods(s platformv1.LogSource) error {
	if s.Pods == nil || s.Pods.Namespace == "" {
		return errors.New("pods.namespace: required")
	}
	selector, err := labels.Parse(orDefaultSelector(s.Pods.Selector))
	if err != nil {
		return fmt.Errorf("pods.selector: %w", err)
	}
	l.pods = append(l.pods, podlogs.Source{
		Name:      s.Name,
		Namespace: s.Pods.Namespace,
		Selector:  selector.String(),
		Container: s.Pods.Container,
	})
	return nil
}
