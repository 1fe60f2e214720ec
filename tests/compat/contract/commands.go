package contract

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Commands is the area of commands and flags, including hidden ones.
var Commands = Area{Name: "commands", checkAdded: checkNewFlag}

const requiredFlag = "required "

// AddCommand adds a command to s, with its flags and subcommands. normalize rewrites the quoted defaults that
// depend on the version or on the environment.
func (s Surface) AddCommand(cmd *cobra.Command, normalize *strings.Replacer) {
	path := cmd.CommandPath()
	s[path] = "command"
	for _, alias := range cmd.Aliases {
		s[strings.TrimSuffix(path, cmd.Name())+alias] = "command"
	}
	add := func(flag *pflag.Flag) {
		defaultValue := normalize.Replace(strconv.Quote(flag.DefValue))
		promise := fmt.Sprintf("%s, default %s", flag.Value.Type(), defaultValue)
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			promise = requiredFlag + promise
		}
		s[path+" --"+flag.Name] = promise
		if flag.Shorthand != "" {
			s[path+" -"+flag.Shorthand] = "short for --" + flag.Name
		}
	}
	cmd.InheritedFlags().VisitAll(add)
	cmd.LocalFlags().VisitAll(add)
	for _, child := range cmd.Commands() {
		s.AddCommand(child, normalize)
	}
}

// checkNewFlag counts a new required flag on an existing command as a break.
func checkNewFlag(name, value string, baseline Surface) string {
	command, _, _ := strings.Cut(name, " --")
	if strings.HasPrefix(value, requiredFlag) && baseline[command] != "" {
		return "is new and required"
	}
	return ""
}
