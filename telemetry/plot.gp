# Draw a flight's six plots: gnuplot -c plot.gp [telemetry.csv [plots.png]]
log_file = ARGC >= 1 ? ARG1 : "telemetry/telemetry.csv"
set terminal pngcairo size 1200, 960
set output ARGC >= 2 ? ARG2 : "plots.png"
set datafile separator ","
unset key
set grid
set xlabel "time (s)"

# NaN breaks the line wherever `tell` jumps by more than `gap`: that is where x or the angle wraps round.
last = NaN
unless_wrapped(value, tell, gap) = (jump = abs(tell - last), last = tell, $0 > 1 && jump > gap ? NaN : value)

set multiplot layout 3, 2
set ylabel "x (m)"
plot log_file using "time_s":(unless_wrapped(column("x_m"), column("x_m") - column("downrange_m"), 0.9)) with lines
array columns[4] = ["y_m", "vx_mps", "vy_mps", "throttle"]
array labels[4] = ["y (m)", "vx (m/s)", "vy (m/s)", "throttle (0 to 1)"]
do for [k = 1:4] {
  set ylabel labels[k]
  plot log_file using "time_s":(column(columns[k])) with lines
}
set ylabel "angle (deg)"
plot log_file using "time_s":(unless_wrapped(column("angle_rad") * 180 / pi, column("angle_rad"), pi)) with lines
unset multiplot
