function plot_flight(log_file, picture)
% Draw a flight's six plots, in MATLAB or Octave: plot_flight('telemetry.csv', 'plots.png')
if nargin < 1, log_file = fullfile(fileparts(mfilename('fullpath')), 'telemetry.csv'); end
if nargin < 2, picture = 'plots.png'; end

flight = importdata(log_file, ',', 1);
column = @(name) flight.data(:, strcmp(flight.colheaders, name));
x = column('x_m');
angle = column('angle_rad') * 180 / pi;
% NaN breaks the line wherever x or the angle wraps round.
x([false; abs(diff(x - column('downrange_m'))) > 0.9]) = NaN;
angle([false; abs(diff(angle)) > 180]) = NaN;

values = {x, column('y_m'), column('vx_mps'), column('vy_mps'), column('throttle'), angle};
labels = {'x (m)', 'y (m)', 'vx (m/s)', 'vy (m/s)', 'throttle (0 to 1)', 'angle (deg)'};
figure;
for k = 1:6
  subplot(3, 2, k);
  plot(column('time_s'), values{k});
  xlabel('time (s)');
  ylabel(labels{k});
  grid on;
end
print(picture, '-dpng');
end
