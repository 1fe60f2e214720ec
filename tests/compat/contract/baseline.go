package contract

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// RecordVariable is the environment variable that "hack/compat record" sets.
const RecordVariable = "COMPAT_RECORD"

// Check compares a surface with the baseline in the checkout at root. A break is always an error. An addition is
// written to the baseline if RecordVariable is set. Otherwise it is an error too, since nothing would protect it.
func (a Area) Check(root string, now Surface) error {
	name := "tests/compat/baseline/" + a.Name + ".txt"
	baseline, err := readBaseline(filepath.Join(root, name))
	if err != nil {
		return err
	}
	switch breaks, additions := a.Compare(baseline, now); {
	case len(breaks) > 0:
		return fmt.Errorf("these changes break what %s promises:\n%s", name, strings.Join(breaks, "\n"))
	case len(additions) == 0:
		return nil
	case os.Getenv(RecordVariable) == "":
		return fmt.Errorf("%s lacks these additions; to promise them to users, run \"hack/compat record\":\n%s",
			name, strings.Join(additions, "\n"))
	}
	return writeBaseline(filepath.Join(root, name), now)
}

// readBaseline reads a file in which each line has a name, a tab and a value.
func readBaseline(path string) (Surface, error) {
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

func writeBaseline(path string, s Surface) error {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(s)) {
		text = fmt.Appendf(text, "%s\t%s\n", name, s[name])
	}
	return os.WriteFile(path, text, 0o644)
}
