package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/cmd/kingpost/internal/redact"
	"kingpost.io/kingpost/pkg/printable"
)

// SummaryFile is the archive's file that says what the report covers.
const SummaryFile = "summary.txt"

// Summary says what a report holds, and what it lacks.
type Summary struct {
	Objects, Events, Logs int
	// NotSeen says what could not be read, and why. Each entry is one line without credentials.
	NotSeen []string

	taken time.Time
	mutex sync.Mutex
	// cutLogs are the paths of the logs that reached a limit.
	cutLogs []string
}

// objectsOf describes the objects of a kind in a namespace, or in all namespaces.
func objectsOf(kind, namespace string) string {
	return "the " + kind + " objects in " + cmp.Or(namespace, "all namespaces")
}

// noteFailure notes that something could not be read, unless err is nil.
func (s *Summary) noteFailure(what string, err error) {
	if err == nil {
		return
	}
	why := err.Error()
	switch {
	case apierrors.IsForbidden(err):
		why = "forbidden"
	case meta.IsNoMatchError(err):
		why = "its CRD is not installed"
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.NotSeen = append(s.NotSeen, what+": "+why)
}

func (s *Summary) noteLog(path string, isCut bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.Logs++
	if isCut {
		s.cutLogs = append(s.cutLogs, path)
	}
}

// writeSummary writes the summary and the versions.
func (r *reporter) writeSummary() error {
	s := r.summary
	var versions strings.Builder
	s.noteFailure("Kingpost's version in the cluster", r.PrintVersions(&versions))
	for i, line := range s.NotSeen {
		s.NotSeen[i] = printable.OneLine(r.redactor.Text(line))
	}
	slices.Sort(s.cutLogs)
	var text strings.Builder
	fmt.Fprintf(&text, "This report of Kingpost was taken at %s, for users' resources in %s.\n",
		s.taken.Format(time.RFC3339), cmp.Or(r.Namespace, "all namespaces"))
	fmt.Fprintf(&text, "Objects: %d. Events: %d. Logs: %d.\n", s.Objects, s.Events, s.Logs)
	fmt.Fprintf(&text, "%s\n%s stands for a value that may be a credential.\n", r.describeLogLimits(), redact.Hidden)
	text.WriteString(section("Not seen", s.NotSeen))
	text.WriteString(r.redactor.Name(section("Logs that reached a limit, and may lack their start", s.cutLogs)))
	if err := r.archive.add(SummaryFile, []byte(text.String())); err != nil {
		return err
	}
	return r.archive.add("versions.txt", []byte(r.redactor.Name(versions.String()+section("Images", r.images()))))
}

func (r *reporter) describeLogLimits() string {
	if r.LogLines == 0 {
		return "No logs were asked for."
	}
	limits := fmt.Sprintf("Each log has at most its last %d lines and %d MiB", r.LogLines, MaxLogSize>>20)
	if r.LogAge > 0 {
		limits += fmt.Sprintf(", from the last %s", r.LogAge)
	}
	return limits + "."
}

// images returns the images of the pods, with their digests where a node has reported them.
func (r *reporter) images() []string {
	images := sets.New[string]()
	for _, n := range r.namespaces {
		for _, pod := range n.pods {
			for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
				images.Insert(redact.Text(printable.OneLine(status.Image + " " + status.ImageID)))
			}
		}
	}
	return sets.List(images)
}

// section returns a titled list, or "" if it has no lines.
func section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(lines, "\n  ") + "\n"
}
