package router

import (
	"fmt"
	"regexp"
)

// structureSignal is a structure signal. The double knows only the one that looks for a regular expression, into which
// Kingpost translates a route's keywords.
type structureSignal struct {
	Name    string
	Feature struct {
		Type   string
		Source struct {
			Type, Pattern string
			CaseSensitive bool `json:"case_sensitive"`
		}
	}
}

// matchStructure returns the names of all structure signals that match a text.
func (c *config) matchStructure(text string) ([]string, error) {
	var names []string
	for _, signal := range c.Routing.Signals.Structure {
		source := signal.Feature.Source
		if signal.Feature.Type != "exists" || source.Type != "regex" {
			continue
		}
		if !source.CaseSensitive {
			source.Pattern = "(?i)" + source.Pattern
		}
		matched, err := regexp.MatchString(source.Pattern, text)
		if err != nil {
			return nil, fmt.Errorf("the structure signal %s: %w", signal.Name, err)
		}
		if matched {
			names = append(names, signal.Name)
		}
	}
	return names, nil
}
