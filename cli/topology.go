package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"greensim/experiments/presets"
	"greensim/experiments/scenario"
	"greensim/experiments/simulation"
	"greensim/internal/suggest"
	"greensim/sim/param"
	"greensim/topologies"
	"greensim/topologies/drawing"
	"greensim/topologies/survey"
)

func topologyCommand(kinds param.Registry) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "topology KIND|FILE|SCENARIO [key=value]...",
		Short: "Measure, export or draw a fabric",
		Long: "Measure, export or draw a fabric.\nThe keys are those of `greensim list topologies`;" +
			" servers=N picks the size nearest N servers.",
		Example: `  greensim topology dcell n=4 k=2
  greensim topology fat-tree servers=500 --format json
  greensim topology hadoop-600
  greensim topology lab.dot servers_per_switch=8 --format svg > lab.svg`,
		Args: arguments(1, unlimited),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return completeFabric(kinds).matching(cmd, args, typed)
			}
			return completePresets(false, param.Names[topologies.Fabric](kinds)...)(cmd, args, typed)
		},
	}
	format := formatFlag(cmd, "table", "json", "dot", "graphml", "svg")
	routing := choiceFlag(cmd, "routing", string(topologies.Auto), "the routing whose mean route is measured", topologies.RoutingNames())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var fabric topologies.Fabric
		var err error
		if _, isPreset := presets.Find(args[0]); isPreset || slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(args[0]))) {
			var spec simulation.Spec
			spec, err = scenarioWithFabric(kinds, args[0], args[1:])
			if fabric = spec.Topology; !cmd.Flags().Changed("routing") {
				*routing = string(spec.Network.Routing)
			}
		} else {
			fabric, err = namedFabric(kinds, args[0], args[1:])
		}
		if err != nil {
			return err
		}
		graph, err := topologies.Build(fabric)
		if err != nil {
			return err
		}
		for _, line := range graph.Notes {
			note(cmd, "Note: "+line+".")
		}
		switch out := cmd.OutOrStdout(); *format {
		case "dot":
			return graph.Document().WriteDOT(out)
		case "graphml":
			return graph.Document().WriteGraphML(out)
		case "svg":
			return drawing.WriteSVG(out, graph, strings.Join(append([]string{filepath.Base(args[0])}, args[1:]...), " "))
		default:
			return writeSurvey(out, graph, topologies.Routing(*routing), *format)
		}
	}
	return cmd
}

// namedFabric takes a kind before a file of the same name, as a preset is.
func namedFabric(kinds param.Registry, name string, words []string) (topologies.Fabric, error) {
	names := param.Names[topologies.Fabric](kinds)
	if slices.Contains(names, strings.ToLower(name)) {
		return scenario.Fabric(kinds, name, words)
	}
	if _, err := os.Stat(name); err != nil {
		return nil, fmt.Errorf("%q is neither a kind of topology nor a file: %s", name, suggest.Advice(name, names))
	}
	return scenario.Fabric(kinds, param.NameOf(topologies.File{}), append([]string{"path=" + strconv.Quote(name)}, words...))
}

// scenarioWithFabric resolves a scenario, with key=value words for its topology.
func scenarioWithFabric(kinds param.Registry, name string, words []string) (none simulation.Spec, _ error) {
	settings, faults := scenario.ParseSettings(prefixed("topology.", words))
	draft, errs := scenario.Load(kinds, name, param.Origin{})
	if errs = slices.Concat(faults, errs); errs != nil {
		return none, errs
	}
	resolved, errs := draft.Set(nil, settings).Resolve()
	if errs != nil {
		return none, errs
	}
	return *resolved.Spec, nil
}

func writeSurvey(out io.Writer, graph *topologies.Graph, routing topologies.Routing, format string) error {
	figures, err := survey.Measure(graph, routing, 1)
	if err != nil {
		return err
	}
	if format == "table" {
		return figures.WriteTable(out)
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(figures)
}
