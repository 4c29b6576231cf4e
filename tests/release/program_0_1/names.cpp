// Every header that release 0.1 installed, and every name that they declared. This file is frozen: if it stops
// compiling, a user's program has too, so mend the library and not this.
#include "lander/analysis/campaign_findings.hpp"
#include "lander/analysis/campaign_report.hpp"
#include "lander/analysis/chart.hpp"
#include "lander/analysis/flight_charts.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "lander/analysis/html_page.hpp"
#include "lander/analysis/report.hpp"
#include "lander/analysis/report_tables.hpp"
#include "lander/analysis/statistics.hpp"
#include "lander/analysis/step_response.hpp"
#include "lander/analysis/svg.hpp"
#include "lander/analysis/tuning.hpp"
#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/coast_thinner.hpp"
#include "lander/flight/duel.hpp"
#include "lander/flight/external_pilot.hpp"
#include "lander/flight/flight.hpp"
#include "lander/flight/pilot_process.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/campaign.hpp"
#include "lander/io/campaign_folder.hpp"
#include "lander/io/descriptor.hpp"
#include "lander/io/dispersions.hpp"
#include "lander/io/files.hpp"
#include "lander/io/flight_log.hpp"
#include "lander/io/gamepad_mappings.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/record.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/scenery_file.hpp"
#include "lander/io/score_book.hpp"
#include "lander/io/setting.hpp"
#include "lander/io/stored_flight.hpp"
#include "lander/io/summary.hpp"
#include "lander/io/table_row.hpp"
#include "lander/io/telemetry.hpp"
#include "lander/io/telemetry_reader.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/io/terrain_row.hpp"
#include "lander/io/text.hpp"
#include "lander/io/user_files.hpp"
#include "lander/pilots/aim.hpp"
#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/braking.hpp"
#include "lander/pilots/descent.hpp"
#include "lander/pilots/estimator.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/look_ahead.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/pilots/nelder_mead.hpp"
#include "lander/pilots/pilot.hpp"
#include "lander/pilots/plan_follower.hpp"
#include "lander/pilots/planner/dual.hpp"
#include "lander/pilots/planner/first_guess.hpp"
#include "lander/pilots/planner/floor.hpp"
#include "lander/pilots/planner/goal_search.hpp"
#include "lander/pilots/planner/goals.hpp"
#include "lander/pilots/planner/motion.hpp"
#include "lander/pilots/planner/optimiser.hpp"
#include "lander/pilots/planner/orbital_guess.hpp"
#include "lander/pilots/planner/problem.hpp"
#include "lander/pilots/planner/quadratic_program.hpp"
#include "lander/pilots/planner/trajectory.hpp"
#include "lander/pilots/planner/transcription.hpp"
#include "lander/pilots/pulser.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/soft_impact.hpp"
#include "lander/pilots/steering.hpp"
#include "lander/pilots/two_leg_plan.hpp"
#include "lander/sim/attitude.hpp"
#include "lander/sim/attitude_control.hpp"
#include "lander/sim/collision.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/random.hpp"
#include "lander/sim/rigid_body.hpp"
#include "lander/sim/round_terrain.hpp"
#include "lander/sim/scenario.hpp"
#include "lander/sim/scenery_map.hpp"
#include "lander/sim/state.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/terrain.hpp"
#include "lander/sim/tick.hpp"
#include "lander/sim/verdict.hpp"

// NOLINTBEGIN(misc-unused-using-decls)
namespace released {

using lander::Actuation, lander::Aid, lander::Aim, lander::Anchor, lander::AttitudeAngles, lander::AttitudeModel,
    lander::AttitudeSettings, lander::AttitudeStep, lander::AxisTrial, lander::Band, lander::Braking,
    lander::BrakingPlan, lander::Campaign, lander::CampaignFolder, lander::CampaignPilot, lander::CampaignWatch,
    lander::ChangedSetting, lander::Chart, lander::CoastThinner, lander::ColumnSet, lander::Command, lander::Contact,
    lander::Controls, lander::Counts, lander::CrashReason, lander::CsvDialect, lander::Descent, lander::Descriptor,
    lander::Dispersions, lander::Distribution, lander::Duel, lander::Errors, lander::Estimator, lander::Fifths,
    lander::Flight, lander::FlightLog, lander::FlightRecord, lander::FlightStatus, lander::Forecast,
    lander::FuelComparison, lander::Handling, lander::Handover, lander::HeaderValue, lander::HeightDatum,
    lander::Histogram, lander::HtmlPage, lander::InputEffect, lander::InputError, lander::Interval, lander::KeyKind,
    lander::LandingPlan, lander::Layout, lander::Limits, lander::Line, lander::LineThinner, lander::LogTarget,
    lander::Logging, lander::LookAhead, lander::LoopShape, lander::ManualPilot, lander::Mark, lander::Measure,
    lander::Medal, lander::MergedCampaign, lander::Mission, lander::Orbit, lander::OrbitImpact, lander::Outcome,
    lander::Outline, lander::Pad, lander::Painter, lander::Pairing, lander::Path, lander::PdGains, lander::Pen,
    lander::Phase, lander::Pilot, lander::PilotAnswer, lander::PilotError, lander::PilotFindings, lander::PilotMaker,
    lander::PilotProcess, lander::PilotProgram, lander::PilotSettings, lander::PilotStatus, lander::PlanError,
    lander::PlanFollower, lander::Planning, lander::Plot, lander::Pose, lander::Pulser, lander::Quantity,
    lander::Random, lander::RateLimit, lander::RecordNeed, lander::RelativeMotion, lander::Role, lander::Rotation,
    lander::Rows, lander::RunResult, lander::RunResults, lander::Samples, lander::Scenario, lander::SceneryMap,
    lander::SceneryOrigin, lander::ScoreBook, lander::ScoreParts, lander::SearchLimits, lander::SearchPoint,
    lander::SearchResult, lander::Series, lander::Setting, lander::SettingValue, lander::Settings, lander::Shard,
    lander::ShippedKind, lander::SinCos, lander::Spread, lander::Start, lander::State, lander::StepMetrics,
    lander::StoredFlight, lander::Summary, lander::Tally, lander::Target, lander::Telemetry, lander::TelemetryColumn,
    lander::TelemetryField, lander::TelemetryRow, lander::Terrain, lander::TerrainColumns, lander::TerrainFault,
    lander::TerrainFile, lander::TerrainHeader, lander::TerrainPoint, lander::TextDecoder, lander::TextTable,
    lander::ThrottleSearch, lander::TickMotion, lander::TimedCommand, lander::Trace, lander::Trim, lander::TuningGoal,
    lander::TwoLegPlan, lander::UserFolders, lander::Vehicle, lander::Verdict, lander::VersionedFile, lander::Warn,
    lander::World, lander::Wrap, lander::actuate, lander::advance, lander::advance_in_place, lander::allocate_thrusters,
    lander::altitude_m, lander::answer_line, lander::append_csv_header, lander::append_csv_row, lander::append_number,
    lander::apply_setting, lander::arctan2, lander::attitude_error_rad, lander::briefing_line, lander::campaign_json,
    lander::campaign_page, lander::campaign_text, lander::cell_number, lander::cells_of, lander::chance_of_unevenness,
    lander::changed_settings, lander::check_scenario, lander::checksum_of, lander::circular_speed_mps,
    lander::circumference_m, lander::closing_rate, lander::coast_impact, lander::column_set_of,
    lander::columns_named_in, lander::command_of, lander::compare_with_plan, lander::confidence_interval,
    lander::data_folder, lander::degrees, lander::describe, lander::distance_ahead_m, lander::docking_score_parts,
    lander::doubt_about_cells, lander::edit_distance, lander::error_from, lander::escaped, lander::examine_campaign,
    lander::extra_gamepad_mappings, lander::feet_m, lander::file_stem_for, lander::files_in,
    lander::find_attitude_steps, lander::find_file, lander::find_ignoring_case, lander::find_setting,
    lander::find_stale_run, lander::find_terrain_fault, lander::first_difference, lander::first_plan,
    lander::fitted_gains, lander::flag_in, lander::flat_terrain, lander::fly_campaign, lander::for_each_line,
    lander::forecast, lander::has_error_cell, lander::has_only_fuel_to_descend, lander::has_target, lander::header_text,
    lander::headline, lander::height_over_ground_m, lander::histogram_of, lander::hop_time_s,
    lander::ignition_deceleration_mps2, lander::initial_state, lander::integer_in, lander::is_lifting_off,
    lander::is_near_orbital_speed, lander::is_plainly_sane, lander::is_ready_to_descend, lander::is_success,
    lander::joined, lander::json_string, lander::judge, lander::kAidNames, lander::kCampaignFormat,
    lander::kCellSeparators, lander::kCourseQuantities, lander::kDispersionsPrefix, lander::kDockingRange_m,
    lander::kDockingSpeed_mps, lander::kFullLean_deg, lander::kHighestLogRate_hz, lander::kHighestScore,
    lander::kLastCrashReason, lander::kMeasures, lander::kMedalNames, lander::kMostRuns, lander::kMostTerrainPoints,
    lander::kOutcomeNames, lander::kPercents, lander::kPhaseNames, lander::kPi, lander::kPilotNames,
    lander::kPilotProtocolFormat, lander::kRecordFormat, lander::kScenarios, lander::kSteepestLeanTangent,
    lander::kTerrains, lander::kThrottleRate_ps, lander::kVehicles, lander::kind_of_key, lander::landers_touch,
    lander::landing_rate_text, lander::last_chance_to_burn, lander::list_missions, lander::load_campaign,
    lander::load_flight, lander::load_scenario, lander::loop_shape, lander::lower_case, lander::make_external_pilot,
    lander::make_hold_pilot, lander::make_optimal_pilot, lander::make_pilot, lander::make_rendezvous_pilot,
    lander::make_row, lander::make_simplex_pilot, lander::make_vertical_pilot, lander::margin_of_mean, lander::mean_of,
    lander::measure_step, lander::merge_shards, lander::name_of, lander::natural_log, lander::nearest_word,
    lander::nelder_mead, lander::no_aim_trouble, lander::observation_line, lander::observe, lander::one_line,
    lander::origin_of, lander::outline_of, lander::outline_radius_m, lander::overlap, lander::paint_chart,
    lander::parse_answer, lander::parse_assignment, lander::parse_briefing, lander::parse_number,
    lander::parse_observation, lander::parse_settings, lander::parse_terrain, lander::parse_value, lander::path_chart,
    lander::pd_torque_nm, lander::percent_text, lander::percentile, lander::physical_trouble, lander::plain_trouble,
    lander::plan_best_landing, lander::plan_braking, lander::plan_landing, lander::plan_two_legs, lander::plot_size,
    lander::pose_of, lander::possible_aims, lander::printable, lander::quantities, lander::quickest_hop, lander::quote,
    lander::radians, lander::random_round_terrain, lander::random_terrain, lander::random_terrain_of,
    lander::read_campaign, lander::read_dispersions, lander::read_head, lander::read_mission, lander::read_record,
    lander::read_runs, lander::read_scenery, lander::read_settings, lander::read_telemetry, lander::read_terrain,
    lander::read_text_file, lander::real_number_in, lander::reason_phrases, lander::record_path,
    lander::refuse_unknown_key, lander::results_table, lander::revise_braking, lander::revise_plan,
    lander::roll_angle_rad, lander::rotate, lander::round_step, lander::row_at, lander::runs_header, lander::runs_row,
    lander::sanitized, lander::save_flight, lander::save_scenario, lander::scenario_for_run, lander::score_parts,
    lander::score_table, lander::scramble, lander::serve_pilot, lander::set_aside, lander::set_into_relief,
    lander::settings_for_run, lander::settings_of, lander::settings_table, lander::settled_throttle, lander::shell_word,
    lander::shipped_names, lander::sin_cos, lander::soften_impact, lander::sort_by_run, lander::spans_world,
    lander::split, lander::split_cells, lander::square, lander::starting_from, lander::state_of, lander::steer,
    lander::steering_trouble, lander::step, lander::steps_table, lander::summarize, lander::sweep, lander::target_from,
    lander::target_position_m, lander::telemetry_columns, lander::telemetry_folder, lander::text_after_key,
    lander::text_hash, lander::text_in, lander::throttle_for_rate, lander::thrust_axis, lander::tick_text,
    lander::ticks_in, lander::tilt_rad, lander::time_chart, lander::time_to_ignition_s, lander::to_angles,
    lander::to_json, lander::to_quaternion, lander::to_svg, lander::to_text, lander::to_toml,
    lander::touchdown_goal_mps, lander::trace_lines, lander::trimmed, lander::try_gains, lander::tune_gains,
    lander::unsuited_because, lander::unused_path, lander::usable_mappings, lander::utc_now, lander::verdict_text,
    lander::wrap_angle, lander::wrap_positive, lander::wrap_signed, lander::write_file_atomically,
    lander::write_pieces_atomically, lander::write_report, lander::write_scenery_beside;

namespace planning {

using lander::planner::ActiveSetSolver, lander::planner::Burn, lander::planner::Candidate, lander::planner::Caution,
    lander::planner::Dual, lander::planner::Dynamics, lander::planner::Effort, lander::planner::Evaluation,
    lander::planner::Floor, lander::planner::Goal, lander::planner::Leg, lander::planner::LegInputs,
    lander::planner::Motion, lander::planner::Optimised, lander::planner::PathPoint, lander::planner::Problem,
    lander::planner::QuadraticProgram, lander::planner::RoughLanding, lander::planner::Row, lander::planner::Rule,
    lander::planner::Trajectory, lander::planner::Transcription, lander::planner::Transfer, lander::planner::Turning,
    lander::planner::add_scaled, lander::planner::chained, lander::planner::cheapest_transfer,
    lander::planner::continued_down, lander::planner::dot, lander::planner::dynamics_of,
    lander::planner::expected_score, lander::planner::first_guess, lander::planner::first_landing,
    lander::planner::fly_leg, lander::planner::is_flyable, lander::planner::is_short_way,
    lander::planner::kMostVariables, lander::planner::kRuleCount, lander::planner::lead_point,
    lander::planner::likely_pads, lander::planner::optimise, lander::planner::problem_at_mouth,
    lander::planner::ranked_goals, lander::planner::rates_of, lander::planner::reciprocal,
    lander::planner::remainder_of, lander::planner::rough_landing, lander::planner::sharp_landing,
    lander::planner::sharpened, lander::planner::sine_and_cosine, lander::planner::spare_kg,
    lander::planner::transfer_guess, lander::planner::value_of;

}  // namespace planning
}  // namespace released
// NOLINTEND(misc-unused-using-decls)
