// The bodies of queries. A field left null takes the server's default.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.Serialization;

namespace Gridpath
{
    /// <summary>How the unit moves, and which version of the grid may answer.</summary>
    [DataContract]
    public abstract class Query
    {
        /// <summary>never, no_corners, one_corner or always.</summary>
        [DataMember(Name = "diagonal", EmitDefaultValue = false)]
        public string? Diagonal { get; set; }

        /// <summary>A diagonal step's length, from 1 to 2.</summary>
        [DataMember(Name = "diagonal_cost", EmitDefaultValue = false)]
        public double? DiagonalCost { get; set; }

        /// <summary>Terrain to a number or "wall", over the grid's legend.</summary>
        [DataMember(Name = "costs", EmitDefaultValue = false)]
        public Dictionary<string, object>? Costs { get; set; }

        [DataMember(Name = "avoid", EmitDefaultValue = false)]
        public IList<Cell>? Avoid { get; set; }

        [DataMember(Name = "size", EmitDefaultValue = false)]
        public int? Size { get; set; }

        [DataMember(Name = "if_version", EmitDefaultValue = false)]
        public long? IfVersion { get; set; }

        [DataMember(Name = "if_id", EmitDefaultValue = false)]
        public string? IfId { get; set; }

        [DataMember(Name = "min_version", EmitDefaultValue = false)]
        public long? MinVersion { get; set; }
    }

    [DataContract]
    public sealed class PathQuery : Query
    {
        [DataMember(Name = "start")]
        public Cell Start { get; set; }

        [DataMember(Name = "goal", EmitDefaultValue = false)]
        public Cell? Goal { get; set; }

        /// <summary>In place of Goal: the cheapest of these to reach.</summary>
        [DataMember(Name = "goals", EmitDefaultValue = false)]
        public IList<Cell>? Goals { get; set; }

        [DataMember(Name = "via", EmitDefaultValue = false)]
        public IList<Cell>? Via { get; set; }

        /// <summary>auto, astar, jps, dijkstra or dfs.</summary>
        [DataMember(Name = "algorithm", EmitDefaultValue = false)]
        public string? Algorithm { get; set; }

        /// <summary>cells, turns, smooth or none.</summary>
        [DataMember(Name = "shape", EmitDefaultValue = false)]
        public string? Shape { get; set; }

        [DataMember(Name = "deterministic", EmitDefaultValue = false)]
        public bool Deterministic { get; set; }

        [DataMember(Name = "range", EmitDefaultValue = false)]
        public int? Range { get; set; }

        [DataMember(Name = "flee", EmitDefaultValue = false)]
        public bool Flee { get; set; }

        [DataMember(Name = "partial", EmitDefaultValue = false)]
        public bool Partial { get; set; }

        [DataMember(Name = "max_cost", EmitDefaultValue = false)]
        public double? MaxCost { get; set; }

        [DataMember(Name = "max_expanded", EmitDefaultValue = false)]
        public long? MaxExpanded { get; set; }

        [DataMember(Name = "timeout_ms", EmitDefaultValue = false)]
        public int? TimeoutMs { get; set; }
    }

    [DataContract]
    public sealed class FlowFieldQuery : Query
    {
        [DataMember(Name = "goals")]
        public IList<Cell> Goals { get; set; } = Array.Empty<Cell>();

        /// <summary>x, y, width, height and, on a grid that has floors, the floor.</summary>
        [DataMember(Name = "rect", EmitDefaultValue = false)]
        public int[]? Rect { get; set; }

        [DataMember(Name = "distances", EmitDefaultValue = false)]
        public bool Distances { get; set; }
    }

    [DataContract]
    public sealed class ReachableQuery : Query
    {
        [DataMember(Name = "start")]
        public Cell Start { get; set; }

        [DataMember(Name = "max_cost")]
        public double MaxCost { get; set; }
    }

    [DataContract]
    public sealed class MatrixQuery : Query
    {
        [DataMember(Name = "sources")]
        public IList<Cell> Sources { get; set; } = Array.Empty<Cell>();

        [DataMember(Name = "targets")]
        public IList<Cell> Targets { get; set; } = Array.Empty<Cell>();
    }

    [DataContract]
    public sealed class LineOfSightQuery : Query
    {
        [DataMember(Name = "start")]
        public Cell Start { get; set; }

        [DataMember(Name = "goal")]
        public Cell Goal { get; set; }
    }

    [DataContract]
    public sealed class NearestQuery : Query
    {
        [DataMember(Name = "point")]
        public Cell Point { get; set; }

        [DataMember(Name = "connected_to", EmitDefaultValue = false)]
        public Cell? ConnectedTo { get; set; }
    }

    [DataContract]
    public sealed class ValidateQuery : Query
    {
        [DataMember(Name = "waypoints")]
        public IList<Cell> Waypoints { get; set; } = Array.Empty<Cell>();

        /// <summary>smooth allows any clear segments.</summary>
        [DataMember(Name = "shape", EmitDefaultValue = false)]
        public string? Shape { get; set; }

        [DataMember(Name = "max_cost", EmitDefaultValue = false)]
        public double? MaxCost { get; set; }
    }

    [DataContract]
    public sealed class ChokepointsQuery : Query
    {
        [DataMember(Name = "keep_connected")]
        public IList<Pair> KeepConnected { get; set; } = Array.Empty<Pair>();
    }

    [DataContract]
    internal sealed class Batch
    {
        [DataMember(Name = "queries")]
        public IList<PathQuery> Queries { get; set; } = Array.Empty<PathQuery>();
    }
}
