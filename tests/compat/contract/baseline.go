package contract

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// RecordVariable is set by "hack/compat record".
const RecordVariable = "COMPAT_RECORD"

// Check compares a surface with the baseline in the checkout at root. A break is always an error. So is an addition,
// which nothing would protect, unless RecordVariable is set: it is then written to the baseline.
func (a Area) Check(root string, now Surface) error {
	name := "tests/compat/baseline/" + a.Name + ".txt"
	baseline, err := read(filepath.Join(root, name))
	if err != nil {
		return err
	}
	switch breaks, additions := a.Compare(baseline, now); {
	case len(breaks) > 0:
		return fmt.Errorf("these changes break what %s promises:\n%s", name, strings.Join(breaks, "\n"))
	case len(additions) == 0:
		return nil
	case os.Getenv(RecordVariable) == "":
		return fmt.Errorf("%s lacks these; if they are to be kept for good, run \"hack/compat record\":\n%s", name, strings.Join(additions, "\n"))
	}
	return write(filepath.Join(root, name), now)
}

func read(path string) (Surface, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := Surface{}
	for line := range strings.Lines(string(content)) {
		name, value, found := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if _, repeated := s[name]; !found || repeated {
			return nil, fmt.Errorf("%s:%d: needs a name that no other line has, a tab and a value", path, len(s)+1)
		}
		s[name] = value
	}
	return s, nil
}

func write(path string, s Surface) error {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(s)) {
		text = fmt.Appendf(text, "%s\t%s\n", name, s[name])
	}
	return os.WriteFile(path, text, 0o644)
}
