package routerconfig

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// signal has those fields, of all types of signal, that need more checks than schema.yaml can express.
type signal struct {
	Name          string          `json:"name"`
	Role          string          `json:"role"`
	Method        string          `json:"method"`
	Keywords      []string        `json:"keywords"`
	Fuzzy         bool            `json:"fuzzy_match"`
	Composer      *rule           `json:"composer"`
	Categories    []string        `json:"mmlu_categories"`
	ModelScores   []modelRef      `json:"model_scores"`
	MinTokens     json.RawMessage `json:"min_tokens"`
	MaxTokens     json.RawMessage `json:"max_tokens"`
	KnowledgeBase string          `json:"kb"`
	Target        struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	} `json:"target"`
	Feature feature `json:"feature"`
}

// feature says what a structure signal or a conversation signal measures.
type feature struct {
	Type   string        `json:"type"`
	Source featureSource `json:"source"`
}

// featureSource says what such a signal looks for in a prompt.
type featureSource struct {
	Type          string     `json:"type"`
	Pattern       string     `json:"pattern,omitempty"`
	Keywords      []string   `json:"keywords,omitempty"`
	CaseSensitive bool       `json:"case_sensitive,omitempty"`
	Sequences     [][]string `json:"sequences,omitempty"`
	Role          string     `json:"role,omitempty"`
}

// builtInDomains are the labels of the router's default domain classifier.
var builtInDomains = []string{
	"biology", "business", "chemistry", "computer science", "economics", "engineering", "health", "history", "law",
	"math", "other", "philosophy", "physics", "psychology",
}

// knowledgeBases lists the labels and the groups of each knowledge base in the router's image.
var knowledgeBases = map[string]map[string][]string{
	"mmlu_kb": {
		"label": builtInDomains,
		"group": {"escalate", "keep"},
	},
	"privacy_kb": {
		"label": {
			"architecture_analysis", "business_strategy", "credential_exfiltration", "customer_data",
			"general_knowledge", "generic_coding", "internal_document", "jailbreak_role", "locality_directive",
			"multi_step_tradeoffs", "operational_infrastructure", "pii", "prompt_injection", "proprietary_code",
			"root_cause_analysis", "simple_task", "system_prompt_extraction", "trade_secret_ip",
		},
		"group": {"frontier_reasoning", "local_standard", "privacy_policy", "private", "public", "security_containment"},
	},
}

var (
	// tokenCount matches the JSON of a count such as 500 or "8K", and an absent value.
	tokenCount   = regexp.MustCompile(`^(null|"?\d+(\.\d+)?[kKmM]?"?)?$`)
	languageCode = regexp.MustCompile(`^[a-z]{2}$`)
)

func (c *routingChecker) checkSignals() error {
	for _, section := range slices.Sorted(maps.Keys(c.Signals)) {
		sectionField := specConfig + "routing.signals." + section
		if section == "complexity" {
			sectionField = c.complexityField
		}
		names := sets.New[string]()
		for i, s := range c.Signals[section] {
			field := fmt.Sprintf("%s[%d]", sectionField, i)
			if names.Has(s.Name) {
				return fmt.Errorf("%s.name: %q is taken", field, s.Name)
			}
			names.Insert(s.Name)
			if err := c.checkSignal(field, section, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *routingChecker) checkSignal(field, section string, s signal) error {
	c.uses.declaredSignals.Insert(section)
	if s.Method == "contrastive" {
		c.uses.hasContrastive = true
	}
	if err := c.checkSignalValues(section, s); err != nil {
		return fmt.Errorf("%s.%w", field, err)
	}
	if err := c.checkModelRefs(field+".model_scores", s.ModelScores); err != nil {
		return err
	}
	if s.Composer != nil {
		return c.checkRule(field+".composer", *s.Composer)
	}
	return nil
}

// checkSignalValues finds the values with which the router would exit, or with which the signal would never match.
// An error starts with the path of a field inside the signal.
func (c *routingChecker) checkSignalValues(section string, s signal) error {
	switch section {
	case "keywords":
		return checkKeywords(s)
	case "domains":
		return c.checkDomain(s)
	case "structure":
		return checkFeatureSource(s.Feature.Source)
	case "language":
		if !languageCode.MatchString(s.Name) {
			return fmt.Errorf("name: %q is not a two-letter code, such as de", s.Name)
		}
	case "context":
		if !tokenCount.Match(s.MinTokens) || !tokenCount.Match(s.MaxTokens) {
			return fmt.Errorf("min_tokens and max_tokens: %s and %s are not both counts, such as 500 or 8K",
				s.MinTokens, s.MaxTokens)
		}
	case "kb":
		if known := knowledgeBases[s.KnowledgeBase][s.Target.Kind]; !slices.Contains(known, s.Target.Value) {
			return fmt.Errorf("target.value: %w", unknownName(s.Target.Kind, s.Target.Value, known))
		}
	}
	return nil
}

func checkKeywords(s signal) error {
	if s.Method != "regex" {
		return nil
	}
	for i, keyword := range s.Keywords {
		if err := checkPattern(keyword); err != nil {
			return fmt.Errorf("keywords[%d]: %w", i, err)
		}
	}
	return nil
}

func (c *routingChecker) checkDomain(s signal) error {
	for i, category := range s.Categories {
		if !slices.Contains(builtInDomains, category) {
			return fmt.Errorf("mmlu_categories[%d]: %w", i, unknownName("category", category, builtInDomains))
		}
	}
	if len(s.Categories) == 0 && !c.customDomains && !slices.Contains(builtInDomains, s.Name) {
		return fmt.Errorf("mmlu_categories: must be given, unless the name is one of %s",
			strings.Join(builtInDomains, ", "))
	}
	return nil
}

func checkFeatureSource(source featureSource) error {
	var hasContent bool
	switch source.Type {
	case "regex":
		hasContent = source.Pattern != ""
	case "keyword_set":
		hasContent = len(source.Keywords) > 0
	case "sequence":
		hasContent = len(source.Sequences) > 0
	}
	if !hasContent {
		return fmt.Errorf("feature.source: the type %s has no pattern, keywords or sequences of its own", source.Type)
	}
	if err := checkPattern(source.Pattern); err != nil {
		return fmt.Errorf("feature.source.pattern: %w", err)
	}
	return nil
}
