package plan

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// fieldSet is one managedFields entry's tree of names.
type fieldSet map[string]fieldSet

// deployer is the tool that wrote an object from its file.
type deployer struct {
	metav1.ManagedFieldsEntry
	fields fieldSet
	// overlap counts the fields that it owns and the file has.
	overlap int
}

func (d deployer) onServer() bool { return d.Operation == metav1.ManagedFieldsOperationApply }

// deployerOf returns the field manager that owns the most of what a file has, or the zero deployer. Others only add a
// label or scale the object.
func deployerOf(obj, live object) (best deployer) {
	for _, entry := range live.GetManagedFields() {
		d := deployer{ManagedFieldsEntry: entry}
		if entry.Subresource != "" || entry.Manager == "kingpost" || entry.FieldsV1 == nil || json.Unmarshal([]byte(entry.FieldsV1.String()), &d.fields) != nil {
			continue
		}
		d.fields.part(obj.Object, &d.overlap)
		if d.fields["f:metadata"] != nil {
			d.overlap-- // Every file has that.
		}
		// A tool that applies on the server shares the fields that it found with the same values.
		if d.overlap > 0 && cmp.Or(d.overlap-best.overlap, map[bool]int{true: 1}[d.onServer()]) > 0 {
			best = d
		}
	}
	return best
}

// part returns as much of a value as the set names, and counts the names that it found.
func (s fieldSet) part(value any, found *int) any {
	if len(s) == 0 {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		fields := map[string]any{}
		for key, child := range value {
			if below, owned := s["f:"+key]; owned {
				*found++
				fields[key] = below.part(child, found)
			}
		}
		return fields
	case []any:
		items, names := []any{}, s.itemNames()
		for _, item := range value {
			for _, name := range names.candidates(item) {
				if name.fits(item) {
					*found++
					items = append(items, name.below.part(item, found))
				}
			}
		}
		return items
	}
	return value
}

// itemName is "v:VALUE", which names an item of a set, or "k:{KEYS}", which names one of a map.
type itemName struct {
	keyed bool
	value any
	below fieldSet
}

func (n itemName) fits(item any) bool {
	keys, _ := n.value.(map[string]any)
	fields, _ := item.(map[string]any)
	for key, value := range keys {
		if has, given := fields[key]; given && !reflect.DeepEqual(has, value) { // A file may leave a key to its default.
			return false
		}
	}
	return n.keyed || reflect.DeepEqual(n.value, item)
}

// itemNames are those of one list, arranged so that no item of a long list is compared with them all.
type itemNames struct {
	keyed []itemName
	// byValue has the names of a set by their JSON, and byKey those of a map by each key and its value's JSON.
	byValue map[string][]itemName
	byKey   map[[2]string][]itemName
	// uses counts the names that have a key.
	uses map[string]int
}

func (s fieldSet) itemNames() itemNames {
	names := itemNames{byValue: map[string][]itemName{}, byKey: map[[2]string][]itemName{}, uses: map[string]int{}}
	for text, below := range s {
		sort, text, _ := strings.Cut(text, ":")
		name := itemName{keyed: sort == "k", below: below}
		if utiljson.Unmarshal([]byte(text), &name.value) != nil {
			continue
		} else if !name.keyed {
			names.byValue[compact(name.value)] = append(names.byValue[compact(name.value)], name)
			continue
		}
		names.keyed = append(names.keyed, name)
		keys, _ := name.value.(map[string]any)
		for key, value := range keys {
			pair := [2]string{key, compact(value)}
			names.byKey[pair] = append(names.byKey[pair], name)
			names.uses[key]++
		}
	}
	return names
}

// candidates returns all the names that fit an item, and few others.
func (n itemNames) candidates(item any) []itemName {
	if len(n.keyed) == 0 {
		return n.byValue[compact(item)]
	}
	fewest := n.keyed
	fields, _ := item.(map[string]any)
	for key, uses := range n.uses {
		if value, given := fields[key]; given && uses == len(n.keyed) {
			if same := n.byKey[[2]string{key, compact(value)}]; len(same) < len(fewest) {
				fewest = same
			}
		}
	}
	return fewest
}
