// The changes that made a grid's versions, and where a fork came from.
#nullable enable
using System;
using System.Globalization;
using System.Runtime.Serialization;

namespace Gridpath
{
    [DataContract]
    public sealed class GridHistory
    {
        [DataMember(Name = "version")] public long Version { get; private set; }
        [DataMember(Name = "grid_id")] public string GridId { get; private set; } = null!;
        [DataMember(Name = "oldest_version")] public long OldestVersion { get; private set; }
        /// <summary>The oldest first.</summary>
        [DataMember(Name = "changes")] public GridChange[] Changes { get; private set; } = null!;
        /// <summary>Null on the last page.</summary>
        [DataMember(Name = "next")] public long? Next { get; private set; }
    }

    [DataContract]
    public sealed class GridChange
    {
        [DataMember(Name = "version")] public long Version { get; private set; }
        public DateTimeOffset Time => DateTimeOffset.Parse(RawTime, CultureInfo.InvariantCulture);
        [DataMember(Name = "request_id")] public string? RequestId { get; private set; }
        /// <summary>Makes this version out of the one before. Null for an upload or a fork.</summary>
        [DataMember(Name = "patch")] public EditRequest? Patch { get; private set; }

        [DataMember(Name = "time")] private string RawTime { get; set; } = null!;
    }

    [DataContract]
    public sealed class GridOrigin
    {
        [DataMember(Name = "name")] public string Name { get; private set; } = null!;
        [DataMember(Name = "id")] public string Id { get; private set; } = null!;
        [DataMember(Name = "version")] public long Version { get; private set; }
    }
}
