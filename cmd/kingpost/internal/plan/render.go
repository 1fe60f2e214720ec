package plan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

// fatal are the reasons for which a controller would make nothing of a spec. With any other, it does what it can.
var fatal = []string{"InvalidSpec", "InvalidPatch", "InvalidSecret", "InvalidRegex", "RenderFailed", "NotOurs", "NotPassedOn", "Refused", "Crashing", "Failed"}

// Render writes the objects that a request's resources yield in an empty cluster, or nothing if one of them is wrong.
func (r *Release) Render(ctx context.Context, request Request, out, warnings io.Writer) error {
	if !slices.ContainsFunc(request.Applied, func(d manifest.Document) bool { return r.kind(dryrun.RefOf(d).GroupKind) != nil }) {
		return errors.New("-f: found no Platform, and no resource of a component")
	}
	source, err := dryrun.Offline(r.Scheme)
	if err != nil {
		return err
	}
	n, writes, err := r.preview(ctx, source, request)
	if err != nil {
		return err
	}
	var doubts []string
	for _, remark := range n.Remarks() {
		words := n.given.describe(remark.Ref) + ": " + censor{}.text(remark.Message)
		if remark.IsStalled() && slices.Contains(fatal, remark.Reason) {
			if strings.Contains(remark.Message, "there is no ") {
				words += " (with no cluster to look in, give that with -f too)"
			}
			return errors.New(words)
		}
		doubts = append(doubts, words)
	}
	var stream bytes.Buffer
	for _, w := range writes {
		if _, given := n.given[w.Ref]; r.ownerOf(w).Kind != "" && !given {
			text, err := yaml.Marshal(printable(w.After))
			if err != nil {
				return err
			}
			fmt.Fprintf(&stream, "---\n%s", n.Passed().Hide(string(text)))
		}
	}
	for _, doubt := range doubts {
		fmt.Fprintln(warnings, "warning:", doubt)
	}
	_, err = stream.WriteTo(out)
	return err
}

// describe names a resource with its file.
func (o origins) describe(ref dryrun.Ref) string {
	if given, origin, found := o.find(ref); found {
		return origin + ": " + given.String()
	}
	return ref.String()
}

// printable leaves out owner references, which need a UID. A Secret's values are no longer base64, so nobody applies them.
func printable(obj object) map[string]any {
	obj = obj.DeepCopy()
	obj.SetOwnerReferences(nil)
	fields := content(obj)
	if isSecret(obj.GroupVersionKind().GroupKind()) && fields["data"] != nil {
		fields["data"] = censor{all: true}.value("data", fields["data"])
	}
	return fields
}
