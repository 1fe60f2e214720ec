package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// signal has the fields of any kind of signal that can be wrong in more than their type.
type signal struct {
	Name       string          `json:"name"`
	Role       string          `json:"role"`
	Method     string          `json:"method"`
	Keywords   []string        `json:"keywords"`
	Composer   *rule           `json:"composer"`
	Categories []string        `json:"mmlu_categories"`
	Scores     []modelRef      `json:"model_scores"`
	MinTokens  json.RawMessage `json:"min_tokens"`
	MaxTokens  json.RawMessage `json:"max_tokens"`
	Base       string          `json:"kb"`
	Target     struct {
		Kind  string `json:"kind"`
		Value string `json:"value"`
	} `json:"target"`
	Feature struct {
		Source struct {
			Type      string     `json:"type"`
			Pattern   string     `json:"pattern"`
			Keywords  []string   `json:"keywords"`
			Sequences [][]string `json:"sequences"`
		} `json:"source"`
	} `json:"feature"`
}

// subjects are the domains that the router's classifier tells apart.
var subjects = []string{
	"biology", "business", "chemistry", "computer science", "economics", "engineering", "health", "history", "law", "math", "other",
	"philosophy", "physics", "psychology",
}

// knowledge lists the labels and groups of the knowledge bases in the router's image.
var knowledge = map[string][]string{
	"mmlu_kb label":    subjects,
	"mmlu_kb group":    {"escalate", "keep"},
	"privacy_kb group": {"frontier_reasoning", "local_standard", "privacy_policy", "private", "public", "security_containment"},
	"privacy_kb label": strings.Fields(`architecture_analysis business_strategy credential_exfiltration customer_data general_knowledge generic_coding
		internal_document jailbreak_role locality_directive multi_step_tradeoffs operational_infrastructure pii prompt_injection proprietary_code
		root_cause_analysis simple_task system_prompt_extraction trade_secret_ip`),
}

var (
	tokenCount   = regexp.MustCompile(`^(null|"?\d+(\.\d+)?[kKmM]?"?)?$`)
	languageCode = regexp.MustCompile(`^[a-z]{2}$`)
)

func (p *policy) checkSignals(cards map[string]card, u *usage) error {
	for _, section := range slices.Sorted(maps.Keys(p.Signals)) {
		list, seen := root+"routing.signals."+section, sets.New[string]()
		if section == "complexity" {
			list = p.complexityField
		}
		for i, s := range p.Signals[section] {
			field := fmt.Sprintf("%s[%d]", list, i)
			if seen.Has(s.Name) {
				return fmt.Errorf("%s.name: %q is taken", field, s.Name)
			}
			seen.Insert(s.Name)
			u.declared.Insert(section)
			u.contrastive = u.contrastive || s.Method == "contrastive"
			if err := p.checkSignal(section, s); err != nil {
				return fmt.Errorf("%s.%w", field, err)
			}
			err := checkModels(field+".model_scores", s.Scores, cards)
			if s.Composer != nil {
				err = cmp.Or(err, p.checkRule(field+".composer", *s.Composer, u))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// checkSignal finds what the router would exit over, or never match. An error starts with the field within the signal.
func (p *policy) checkSignal(section string, s signal) error {
	switch source := s.Feature.Source; section {
	case "keywords":
		for i, keyword := range s.Keywords {
			if s.Method != "regex" {
				break
			}
			if err := checkPattern(keyword); err != nil {
				return fmt.Errorf("keywords[%d]: %w", i, err)
			}
		}
	case "domains":
		for i, category := range s.Categories {
			if !slices.Contains(subjects, category) {
				return fmt.Errorf("mmlu_categories[%d]: %w", i, unknown("category", category, subjects))
			}
		}
		if len(s.Categories) == 0 && !p.ownDomains && !slices.Contains(subjects, s.Name) {
			return fmt.Errorf("mmlu_categories: must be given, unless the name is one of %s", strings.Join(subjects, ", "))
		}
	case "language":
		if !languageCode.MatchString(s.Name) {
			return fmt.Errorf("name: %q is not a two-letter code, such as de", s.Name)
		}
	case "context":
		if !tokenCount.Match(s.MinTokens) || !tokenCount.Match(s.MaxTokens) {
			return fmt.Errorf("min_tokens and max_tokens: %s and %s are not both counts, such as 500 or 8K", s.MinTokens, s.MaxTokens)
		}
	case "kb":
		if known := knowledge[s.Base+" "+s.Target.Kind]; !slices.Contains(known, s.Target.Value) {
			return fmt.Errorf("target.value: %w", unknown(s.Target.Kind, s.Target.Value, known))
		}
	case "structure":
		if given := map[string]int{"regex": len(source.Pattern), "keyword_set": len(source.Keywords), "sequence": len(source.Sequences)}; given[source.Type] == 0 {
			return fmt.Errorf("feature.source: the type %s has no pattern, keywords or sequences of its own", source.Type)
		}
		if err := checkPattern(source.Pattern); err != nil {
			return fmt.Errorf("feature.source.pattern: %w", err)
		}
	}
	return nil
}
