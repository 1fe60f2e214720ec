package main

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

// The names under which kubectl looks for the plugin "kubectl kingpost", and for its completions.
const (
	pluginProgram     = "kubectl-kingpost"
	completionProgram = "kubectl_complete-kingpost"
)

// adaptToProgramName makes root a kubectl plugin if the binary was started under a plugin's name. It returns the
// arguments for root, given the program's whole command line.
func adaptToProgramName(root *cobra.Command, commandLine []string) []string {
	program, args := strings.TrimSuffix(filepath.Base(commandLine[0]), ".exe"), commandLine[1:]
	if program != pluginProgram && program != completionProgram {
		return args
	}
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl " + root.Name()}
	root.CompletionOptions.DisableDefaultCmd = true // The script of kubectl itself completes its plugins.
	for _, cmd := range root.Commands() {
		cmd.Long, cmd.Example = withDisplayName(root, cmd.Long), withDisplayName(root, cmd.Example)
	}
	if program == completionProgram {
		return append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	return args
}

// withDisplayName rewrites each mention of a command in a text, such as "kingpost status", to how the user runs it.
func withDisplayName(root *cobra.Command, text string) string {
	if root.DisplayName() == root.Name() {
		return text
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, regexp.QuoteMeta(cmd.Name()))
	}
	mention := regexp.MustCompile(`(?:kubectl )?\b` + root.Name() + ` (` + strings.Join(names, "|") + `)\b`)
	return mention.ReplaceAllString(text, root.DisplayName()+" $1")
}
