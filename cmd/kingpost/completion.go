package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
)

// outputFormats lists the values of --output for each command that has the flag.
var outputFormats = map[string][]string{
	"analyze": {"table", "json", "html", "prometheus"},
	"plan":    {"text", "json"},
	"status":  {"tree", "json", "yaml"},
}

// registerCompletions tells shells which values the flags of cmd and of its subcommands take. By default, a shell
// offers file names for every flag and argument.
func registerCompletions(cmd *cobra.Command, target *cluster.Target) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if complete := completionFor(cmd, flag, target); complete != nil {
			// This fails only if the flag already has a completion of its own.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete)
		}
	})
	if cmd.ValidArgsFunction == nil && cmd.Name() != "analyze" { // The arguments of analyze are files.
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	for _, child := range cmd.Commands() {
		registerCompletions(child, target)
	}
}

// completionFor returns the completion of a flag's value, or nil if the value may be any path.
func completionFor(cmd *cobra.Command, flag *pflag.Flag, target *cluster.Target) cobra.CompletionFunc {
	var choices []string
	switch flag.Name {
	case "kubeconfig", "log", "log-folder", "trusted-ca-bundle":
		return nil
	case "filename", "delete":
		return cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)
	case "context":
		return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return target.Contexts(), cobra.ShellCompDirectiveNoFileComp
		}
	case "fail-on":
		choices = failOnValues()
	case "log-level":
		choices = []string{"debug", "info", "warn", "error"}
	case "monitoring":
		choices = []string{"Managed", "Unmanaged", "Removed"}
	case "output":
		choices = outputFormats[cmd.Name()]
	}
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

// completeAsPath makes the shell offer any file for a flag whose name has other completions in other commands.
func completeAsPath(cmd *cobra.Command, flag string) {
	// This fails only for a flag that does not exist, or that already has a completion.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault))
}
