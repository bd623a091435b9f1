// Checks of the C# client, run by csharp.test.js as `Checks SUITE URL`.
using System;
using System.Collections.Generic;
using System.Text;
using System.Threading.Tasks;
using Gridpath;

string url = args[1];
using var client = new GridpathClient(url, "secret");
Cell start = new(0, 0), goal = new(4, 0);
var across = new PathQuery { Start = start, Goal = goal };
var lane = new[] { new Pair { From = start, To = goal } };
var tower = new EditRequest { Edits = { Edit.Set(new Cell(2, 0), "wall") } };

if (args[0] == "operations")
{
    await CheckGrids();
    await CheckQueries();
    await CheckPlans();
    await CheckEdits();
    await CheckHistory();
}
else if (args[0] == "worlds")
{
    await CheckFloors();
    await CheckHexes();
}
else if (args[0] == "tactics")
{
    await client.UploadAsync("yard", new Upload { Rows = new[] { ".....", ".###.", "....." } });
    await CheckTacticalPaths();
    await CheckReach();
    await CheckSight();
}
else if (args[0] == "flat")
{
    Equal("(3, 4) 7 True 2", FlatGame.Program.Run());
}
else if (args[0] == "faults")
{
    await CheckFaults();
}
else
{
    for (int i = 0; i < 20; i++) Equal(7, (await client.SummaryAsync("fine")).Version);
}
Console.WriteLine("passed");

async Task CheckGrids()
{
    var legend = new Dictionary<string, object> { ["é"] = 2.5, ["/"] = "wall" };
    var rows = new[] { ".....", ".#/#.", "....é" };
    Summary yard = await client.UploadAsync("yard", new Upload { Rows = rows, Legend = legend });
    Equal("5 2.5 wall", FormattableString.Invariant($"{yard.Width} {yard.Legend["é"]} {yard.Legend["/"]}"));
    byte[] file = Encoding.UTF8.GetBytes("1,1\n0,1\n");
    Equal("always", (await client.UploadFileAsync("csv", file, "diagonal=always")).Diagonal);
    await client.UploadAsync("fork", new Upload { From = "yard", TtlS = 60 });
    await client.DeleteAsync("csv");
    Equal(2, (await client.ListAsync()).Grids.Length);
    await Fails("grid_not_found", client.SummaryAsync("csv"));
    using var stranger = new GridpathClient(url);
    await Fails("unauthorized", stranger.SummaryAsync("yard"));
}

async Task CheckQueries()
{
    var turns = new PathQuery { Start = start, Goal = goal, Shape = "turns" };
    Equal("(0, 0) (4, 0)", string.Join(" ", (await client.PathAsync("yard", turns)).Waypoints));
    var intoWall = new PathQuery { Goal = new Cell(1, 1) };
    var outside = new PathQuery { Goal = new Cell(9, 9) };
    var batch = (await client.PathsAsync("yard", new[] { across, intoWall, outside })).Results;
    Equal(4, batch[0].Cost);
    Equal(("goal_blocked", null), (batch[1].Reason, batch[1].Cost));
    Equal(("out_of_bounds", 0), (batch[2].Error?.Code, batch[2].Waypoints.Length));

    var field = await client.FlowFieldAsync("yard", new() { Goals = new[] { goal }, Distances = true });
    Equal(("66665", 4, null), (field.Directions[0], field.Distances![0][0], field.Distances[1][1]));
    Equal(1, (await client.ReachableAsync("yard", new() { MaxCost = 1 })).Costs[new Cell(0, 1)]);
    var pairs = new MatrixQuery { Sources = new[] { start }, Targets = new[] { new Cell(4, 2) } };
    Equal(7.5, (await client.MatrixAsync("yard", pairs)).Costs[0][0]);
    Cell above = new(2, 0), below = new(2, 2);
    var sight = await client.LineOfSightAsync("yard", new() { Start = above, Goal = below });
    Equal(new Cell(2, 1), sight.BlockedAt);
    Equal(above, (await client.NearestAsync("yard", new() { Point = above })).Point);
    Equal(1, (await client.ValidateAsync("yard", new() { Waypoints = new[] { above, below } })).FailedAt);
    Equal(2, (await client.ChokepointsAsync("yard", new() { KeepConnected = lane })).Cells.Length);
}

async Task CheckPlans()
{
    var query = new GridPlanQuery { Units = { new() { Start = start, Goal = goal }, new() { Start = goal } }, Goal = start };
    GridPlan plan = await client.PlanAsync("yard", query);
    Equal(("found", 8, start, goal), (plan.Status, plan.LowerBound, plan.Plans[1].Goal, plan.Plans[0].At(99)));
    query.Horizon = 1;
    query.State = (await client.PlanAsync("yard", query)).State!;
    Equal(("partial", true), ((await client.PlanAsync("yard", query)).Status, query.State.Length > 0));
    query.Units[0].Footprint = (1, 2);
    query.Units[1].Start = new Cell(0, 1);
    plan = await client.PlanAsync("yard", query);
    Equal(("same_start", 2), (plan.Reason, plan.Units!.Length));
}

async Task CheckEdits()
{
    Equal(1, (await client.EditAsync("fork", tower)).Changed);
    Equal(9.5, (await client.PathAsync("fork", across)).Cost);
    var seal = new EditRequest { Edits = { Edit.Rectangle(2, 2, 1, 1, "wall") }, KeepConnected = lane };
    Equal(0, (await Fails("would_block", client.EditAsync("fork", seal))).Problem!.Blocked![0]);
}

async Task CheckFloors()
{
    Cell foot = new(2, 0), head = new(2, 0, 1), attic = new(0, 0, 1);
    GridFloor[] floors = { new() { Rows = new[] { "..." } }, new() { Cells = new[] { new[] { 1.0, 1, 1 } } } };
    var stairs = new GridLink { Id = "stairs", From = foot, To = head, Cost = 3, OneWay = true };
    Summary tower = await client.UploadAsync("tower", new() { Floors = floors, Links = new[] { stairs } });
    Equal((2, 1, head, true), (tower.Floors, tower.LinkCount, tower.Links![0].To, tower.Links[0].OneWay));

    var route = await client.PathAsync("tower", new() { Goal = attic, Shape = "turns" });
    Equal("(0, 0) (2, 0) (2, 0, 1) (0, 0, 1)", string.Join(" ", route.Waypoints));
    Equal((7, "stairs", 1), (route.Cost, route.Links[0].Id, route.Links[0].At));
    var costs = (await client.ReachableAsync("tower", new() { MaxCost = 5 })).Costs;
    Equal((2, 5), (costs[foot], costs[head]));
    var field = await client.FlowFieldAsync("tower", new() { Goals = new[] { attic } });
    Equal(("66L", "544", head), (field.Directions[0], field.Floors![1].Directions[0], field.Links[0].To));

    var rubble = Edit.RectangleOnFloor(1, 0, 1, 1, 1, "wall");
    await client.EditAsync("tower", new() { Edits = { rubble }, RemoveLinks = new[] { "stairs" } });
    Equal("unreachable", (await client.PathAsync("tower", new() { Goal = head })).Reason);
    var sight = await client.LineOfSightAsync("tower", new() { Start = head, Goal = attic });
    Equal(new Cell(1, 0, 1), sight.BlockedAt);
}

async Task CheckHexes()
{
    Cell west = new(-2, -1), east = new(1, -1);
    var upload = new Upload { Rows = new[] { "...." }, Layout = "hex-odd-r", Wrap = "x", TopLeft = west };
    Summary ring = await client.UploadAsync("ring", upload);
    Equal(("hex-odd-r", "x", west), (ring.Layout, ring.Wrap, ring.TopLeft));
    var ledge = new[] { new GridBarrier { From = west, To = east, OneWay = true } };
    ring = await client.EditAsync("ring", new() { Barriers = ledge });
    Equal((1, east), (ring.BarrierCount, ring.Barriers![0].To));
    Equal(3, (await client.PathAsync("ring", new() { Start = west, Goal = east })).Cost);
    await client.EditAsync("ring", new() { RemoveBarriers = ledge });
    Equal(1, (await client.PathAsync("ring", new() { Start = west, Goal = east })).Cost);

    var board = new Upload { Rows = new[] { "..", ".." }, Diagonal = "always", DiagonalCost = 1 };
    Equal(1, (await client.UploadAsync("board", board)).DiagonalCost);
    Equal(1.5, (await client.PathAsync("board", new() { Goal = new(1, 1), DiagonalCost = 1.5 })).Cost);
}

async Task CheckTacticalPaths()
{
    GridZone[] zones = { new() { Center = new(2, 0), Radius = 0, Add = 1 }, new() { Cells = new[] { goal }, Add = 0.5 } };
    var wary = new PathQuery { Goal = goal, Zones = zones, Clearance = new() { Add = 1 }, Prefer = "straight" };
    Equal(9.5, (await client.PathAsync("yard", wary)).Cost);
    var melee = new PathQuery { Target = new() { At = goal, Sight = true }, Footprint = (2, 1) };
    Equal(new Cell(2, 0), (await client.PathAsync("yard", melee)).Waypoints[^1]);
    Equal("start_blocked", (await client.PathAsync("yard", new() { Goal = goal, Size = 2 })).Reason);
    Equal(4, (await client.PathAsync("yard", new() { Start = new(1, 1), Goal = goal, LeaveWall = true })).Cost);

    var boat = new Dictionary<string, object> { ["water"] = 1 };
    var both = await client.PathAsync("yard", new() { Goals = new[] { goal, new(0, 2) }, Count = 2, Costs = boat });
    Equal((1, 4, 1), (both.Routes![0].GoalIndex, both.Routes[1].Cost, both.Warnings.Length));
    var wide = new[] { new Pair { From = start, To = new(0, 2), Footprint = (2, 1) } };
    await Fails("would_block", client.EditAsync("yard", new() { KeepConnected = wide }));
}

async Task CheckReach()
{
    var preview = new ReachableQuery { MaxCost = 2, Parents = true, NoStop = new[] { new Cell(1, 0) } };
    Reachable moves = await client.ReachableAsync("yard", preview);
    Equal(("(0, 0) (1, 0) (2, 0)", null), (string.Join(" ", moves.RouteTo(new(2, 0))), moves.Parents![0]));
    Equal((0, 0), (moves.RouteTo(new(1, 0)).Length, moves.Warnings.Length));
    Reachable drawn = await client.ReachableAsync("yard", new() { Sample = 5, Seed = 7 });
    Equal((5, 7UL), (drawn.Cells.Length, drawn.Seed));
    Equal(1, (await client.ReachableAsync("yard", new())).Cells.Length);
    var near = new MatrixQuery { Sources = new[] { start }, Targets = new[] { goal }, MaxCost = 3 };
    Equal(null, (await client.MatrixAsync("yard", near)).Costs[0][0]);
}

async Task CheckSight()
{
    GridSightPair[] pairs = { new() { Goal = goal }, new() { Start = new(2, 0), Goal = new(2, 2) } };
    LineOfSight[] lines = (await client.LineOfSightAsync("yard", new() { Pairs = pairs })).Results!;
    Equal((true, new Cell(2, 1)), (lines[0].Clear, lines[1].BlockedAt));
    Equal(true, (await client.LineOfSightAsync("yard", new() { Goal = goal })).Clear);
    var view = await client.FieldOfViewAsync("yard", new() { Viewers = new[] { new GridViewer { Radius = 1 } } });
    Equal("0 0 2 2: 11 10", $"{string.Join(" ", view.Rect)}: {string.Join(" ", view.Rows)}");
}

async Task CheckHistory()
{
    Summary row = await client.UploadAsync("row", new Upload { Rows = new[] { "....." }, History = 2 });
    await client.EditAsync("row", new EditRequest { TtlS = 60 });
    await client.EditAsync("row", new EditRequest { Edits = { Edit.Set(goal, 2.5) } });
    Summary last = await client.EditAsync("row", tower);
    Equal((2, 2, 60), (last.History, last.OldestVersion, last.TtlS));
    var past = new PathQuery { Start = start, Goal = goal, AtVersion = 3 };
    Equal(5.5, (await client.PathAsync("row", past)).Cost);
    Equal(5.5, (await client.PathsAsync("row", new[] { past })).Results[0].Cost);
    Equal(5, (await client.SummaryAtAsync("row", 3)).OpenCells);
    await Fails("version_gone", client.HistoryAsync("row", after: 1));
    Equal(3, (await client.HistoryAsync("row", limit: 1)).Next);

    GridOrigin origin = (await client.UploadAsync("copy", new Upload { From = "row", AtVersion = 2 })).ForkedFrom!;
    Equal(("row", row.Id, 2), (origin.Name, origin.Id, origin.Version));
    GridChange[] changes = (await client.HistoryAsync("row")).Changes;
    Equal((goal, true), (changes[0].Patch!.Edits[0].At, (DateTimeOffset.UtcNow - changes[0].Time).Duration().TotalHours < 1));
    foreach (GridChange change in changes) await client.EditAsync("copy", change.Patch!);
    Summary copy = await client.SummaryAsync("copy");
    Equal((4, 2.5m), (copy.OpenCells, (decimal)copy.Legend["2.5"]));
}

async Task CheckFaults()
{
    Equal(7, (await client.PathAsync("drop-read", across)).Version);
    Equal(7, (await client.EditAsync("overloaded", tower)).Version);
    await Fails("connection_lost", client.EditAsync("drop-write", tower));
    await Fails("store_unavailable", client.EditAsync("store_unavailable", tower));
    await Fails("connection_lost", client.DeleteAsync("drop-delete"));
    await Fails("bad_response", client.SummaryAsync("proxy"));
    using var hasty = new GridpathClient(url, timeout: TimeSpan.FromMilliseconds(100));
    await Fails("client_timeout", hasty.SummaryAsync("stall"));
}

static void Equal<T>(T expected, T actual)
{
    if (!Equals(expected, actual)) throw new InvalidOperationException($"{actual}, not {expected}");
}

static async Task<GridpathException> Fails(string code, Task call)
{
    try
    {
        await call;
    }
    catch (GridpathException error)
    {
        Equal(code, error.Code);
        return error;
    }
    throw new InvalidOperationException($"success, not {code}");
}
